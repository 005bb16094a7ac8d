"""`doctor`: look for the usual mistakes, and leave everything as it was."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import closing

import discord

from bot import config
from bot.application import invite_link
from bot.clock import now_ms
from bot.config import PORTAL, Config, ConfigError
from bot.owner import hosts, reaching, trial
from bot.store import checks
from bot.store.database import Database
from bot.store.errors import StoreError, UnavailableError
from bot.store.migrate import is_current

Finding = tuple[str, str]  # a mark and a sentence
OK, FYI, FIX = "ok ", "FYI", "FIX"  # only FIX makes the command fail
_COMMANDS = {"blackjack", "blackjack-admin"}
_FEW_LOGINS = 100


def doctor(settings: Config, channel: str | None) -> int:
    channel_id = None if channel is None else trial.channel_id(channel)
    findings = [
        *asyncio.run(_check_discord(settings, channel_id)),
        *_check_store(settings.database_url),
        *_check_host(settings),
    ]
    for mark, text in findings:
        print(f"{mark}  {text}")
    return int(any(mark == FIX for mark, _ in findings))


async def _check_discord(settings: Config, channel_id: int | None) -> list[Finding]:
    findings: list[Finding] = []
    try:
        config.check_token(settings.token)
        proxy = reaching.proxy_for(settings)
        async with discord.Client(intents=discord.Intents.none(), proxy=proxy) as client:
            async with asyncio.timeout(30):
                await client.login(settings.token)
                async for finding in _check_application(client):
                    findings.append(finding)
            if channel_id:
                steps = await trial.try_channel(client, channel_id)
                findings += [(OK if worked else FIX, text) for worked, text in steps]
    except ConfigError as error:
        findings.append((FIX, str(error)))
    except reaching.UNREACHABLE as error:
        mistake = reaching.owners_mistake(error, settings.token)
        findings.append((FIX, str(mistake or reaching.outage(error))))
    return findings


async def _check_application(client: discord.Client) -> AsyncIterator[Finding]:
    yield OK, f"Discord accepts the token, as {client.user}."
    application = await client.application_info()
    if application.interactions_endpoint_url:
        fix = f"Clear it under General Information at {PORTAL}."
        yield FIX, f"An Interactions Endpoint URL is set, and takes every click. {fix}"
    if application.bot_require_code_grant:
        fix = f"Turn it off under Bot at {PORTAL}."
        yield FIX, f"Requires OAuth2 Code Grant is on, so the invite link fails. {fix}"
    in_servers = application.guild_integration_config
    defaults = in_servers.oauth2_install_params if in_servers else application.install_params
    if defaults and "bot" not in defaults.scopes and not application.custom_install_url:
        fix = f"Under Installation at {PORTAL}, add the scope bot to Guild Install."
        yield FIX, f"Add App would install the commands without the bot. {fix}"
    if not application.privacy_policy_url:
        fix = f"Give the address of /privacy under General Information at {PORTAL}."
        yield FYI, f"Discord's terms ask for a Privacy Policy URL, and none is set. {fix}"

    commands = await discord.app_commands.CommandTree(client).fetch_commands()
    if missing := sorted(_COMMANDS - {command.name for command in commands}):
        yield FIX, f"/{' and /'.join(missing)}: not registered. Start the bot once to do that."
    else:
        yield OK, "The slash commands are registered."

    if [guild async for guild in client.fetch_guilds(limit=1)]:
        yield OK, "The bot is in a server."
    else:
        yield FIX, f"The bot is in no server. Invite it: {invite_link(application.id)}"

    *_, logins = await client.http.get_bot_gateway()
    if logins["remaining"] < _FEW_LOGINS:
        fix = "Stop any crash loop or second copy, or Discord will reset the token."
        yield FIX, f"Only {logins['remaining']} of today's logins are left. {fix}"


def _check_store(url: str) -> Iterator[Finding]:
    try:
        with closing(hosts.open_database(url)) as database:
            try:
                yield from _check_database(database)
            except UnavailableError as error:
                yield FIX, hosts.cannot_use(database, error)
    except (ConfigError, StoreError) as error:
        yield FIX, str(error)


def _check_database(database: Database) -> Iterator[Finding]:
    hosts.check_disk(database)
    if warning := hosts.disk_warning(database):
        yield FYI, warning
    if database.file:
        hosts.check_writable(database.file)
        if not database.file.exists():
            yield OK, f"{database} will be created when the bot starts."
            return
    with database.transaction(write=False, patience_s=10) as tx:
        current = is_current(tx)
        may_migrate = current or checks.may_create_tables(tx)
    if not may_migrate:
        yield FIX, f"The bot may not create its tables in {database}. {hosts.GRANT_CREATE}"
        return
    state = "up to date" if current else "ready for the bot to migrate"
    yield OK, f"{database} is reachable and {state}."

    if damage := checks.damage(database):
        yield FIX, " ".join([*damage, hosts.RESTORE])
        return
    yield OK, "It passes SQLite's integrity check." if database.file else "Every row can be read."
    if not current:
        return
    try:
        with database.transaction(patience_s=10) as tx:
            checks.try_writing(tx)
    except UnavailableError as error:
        yield FIX, f"It takes no writes: {error}. Check its free space, and that it is no replica."
        return
    yield OK, "It takes writes."
    yield _who_is_there(database)


def _who_is_there(database: Database) -> Finding:
    # A heartbeat would be surer, but it would keep a database that is billed by the minute awake.
    with database.transaction(write=False, patience_s=10) as tx:
        click_ms = checks.last_click_ms(tx)
        connections = None if database.file else checks.bot_connections(tx)
    last = "No recent click is recorded."
    if click_ms is not None:
        last = f"The last click was taken {max(now_ms() - click_ms, 0) // 1000:,} s ago."
    if database.file:
        database.disconnect()
        if checks.is_open_elsewhere(database.file):
            return OK, f"Another process has it open, as a running bot does. {last}"
        return FYI, f"No bot is running on it. {last}"
    if connections is None:
        why = "A pooler, or an application_name of your own, hides whether a bot is running."
        return FYI, f"{why} {last}"
    if connections:
        return OK, f"A bot is running on it. {last}"
    return FYI, f"No bot is connected to it directly just now. {last}"


def _check_host(settings: Config) -> Iterator[Finding]:
    if warning := hosts.coach_warning():
        yield FIX, warning
    if os.environ.get("DYNO", "").startswith("web.") and not settings.port:
        fix = "Set PORT, or scale it as a worker: heroku ps:scale web=0 worker=1"
        yield FIX, f"A web dyno that opens no port is killed after 60 s. {fix}"
    if settings.public_url and not settings.port:
        yield FYI, "PUBLIC_URL is set but PORT is not, so its pages must be served from elsewhere."
