"""`doctor`: look for the usual first-run mistakes, and change nothing."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import closing

import discord

from bot import config
from bot.client import invite_link
from bot.config import PORTAL, Config, ConfigError
from bot.owner import hosts
from bot.owner.serve import explain_failure
from bot.publisher.reply import DISCORD_ERRORS
from bot.store.errors import StoreError, UnavailableError
from bot.store.migrate import is_current

Finding = tuple[bool, str]
_COMMANDS = {"blackjack", "blackjack-admin"}
_FEW_LOGINS = 100


def doctor() -> int:
    settings = config.load()
    findings = [*asyncio.run(_check_discord(settings.token)), *_check_store(settings)]
    if os.environ.get("DYNO", "").startswith("web."):
        fix = "Scale it as a worker: heroku ps:scale web=0 worker=1"
        findings.append(
            (False, f"A web dyno is killed after 60 s, as the bot opens no port. {fix}")
        )
    for fine, text in findings:
        print(f"{'ok ' if fine else 'FIX'}  {text}")
    return 0 if all(fine for fine, _ in findings) else 1


async def _check_discord(token: str) -> list[Finding]:
    findings = []
    try:
        config.check_token(token)
        async with asyncio.timeout(30), discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            async for finding in _check_application(client):
                findings.append(finding)
    except ConfigError as error:
        findings.append((False, str(error)))
    except (*DISCORD_ERRORS, discord.DiscordException) as error:
        findings.append((False, str(explain_failure(error, token))))
    return findings


async def _check_application(client: discord.Client) -> AsyncIterator[Finding]:
    yield True, f"Discord accepts the token, as {client.user}."
    application = await client.application_info()
    if application.interactions_endpoint_url:
        fix = f"Clear it under General Information at {PORTAL}."
        yield False, f"An Interactions Endpoint URL is set, and takes every click. {fix}"
    if application.bot_require_code_grant:
        fix = f"Turn it off under Bot at {PORTAL}."
        yield False, f"Requires OAuth2 Code Grant is on, so the invite link fails. {fix}"

    commands = await discord.app_commands.CommandTree(client).fetch_commands()
    if missing := sorted(_COMMANDS - {command.name for command in commands}):
        yield False, f"/{' and /'.join(missing)}: not registered. Start the bot once to do that."
    else:
        yield True, "The slash commands are registered."

    if [guild async for guild in client.fetch_guilds(limit=1)]:
        yield True, "The bot is in a server."
    else:
        yield False, f"The bot is in no server. Invite it: {invite_link(application.id)}"

    *_, logins = await client.http.get_bot_gateway()
    if logins["remaining"] < _FEW_LOGINS:
        fix = "Stop any crash loop or second copy, or Discord will reset the token."
        yield False, f"Only {logins['remaining']} of today's logins are left. {fix}"


def _check_store(settings: Config) -> Iterator[Finding]:
    try:
        with closing(hosts.open_database(settings.database_url)) as database:
            hosts.check_disk(database)
            if database.file and not database.file.exists():
                folder = next(parent for parent in database.file.parents if parent.exists())
                if not (folder.is_dir() and os.access(folder, os.W_OK)):
                    raise StoreError(f"Cannot write in {folder}. Point DATABASE_URL elsewhere.")
                yield True, f"{database} will be created when the bot starts."
                return
            with database.transaction() as tx:
                state = "up to date" if is_current(tx) else "ready for the bot to migrate"
            yield True, f"{database} is reachable and {state}."
    except UnavailableError as error:
        yield (
            False,
            f"Cannot use the database: {error}. Check DATABASE_URL, and that it is running.",
        )
    except (ConfigError, StoreError) as error:
        yield False, str(error)
