"""`doctor`: look for the usual mistakes, and leave everything as it was."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator

import discord

from bot import config
from bot.client import invite_link
from bot.config import PORTAL, Config, ConfigError
from bot.owner import reaching, trial
from bot.owner.doctor_store import check_store
from bot.owner.findings import FIX, FYI, OK, Finding

_COMMANDS = {"blackjack", "blackjack-admin"}
_FEW_LOGINS = 100


def doctor(settings: Config, channel: str | None) -> int:
    channel_id = None if channel is None else trial.channel_id(channel)
    findings = [
        *asyncio.run(_check_discord(settings, channel_id)),
        *check_store(settings.database_url),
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
                findings += await trial.try_channel(client, channel_id)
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


def _check_host(settings: Config) -> Iterator[Finding]:
    if os.environ.get("DYNO", "").startswith("web.") and not settings.port:
        fix = "Set PORT, or scale it as a worker: heroku ps:scale web=0 worker=1"
        yield FIX, f"A web dyno that opens no port is killed after 60 s. {fix}"
    if settings.public_url and not settings.port:
        yield FYI, "PUBLIC_URL is set but PORT is not, so its pages must be served from elsewhere."
