"""The way to Discord: through which proxy, and what to say and do when it fails."""

import logging
import os
from contextlib import suppress
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import discord
from yarl import URL

from bot import config
from bot.config import Config, ConfigError

log = logging.getLogger(__name__)

_BLOCKED_S = 900  # asking sooner only lengthens the block
UNREACHABLE = (
    discord.HTTPException,
    discord.RateLimited,
    discord.LoginFailure,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
    discord.PrivilegedIntentsRequired,
    aiohttp.ClientError,
    OSError,
)


def proxy_for(settings: Config) -> str | None:
    """discord.py reads no proxy variable, and takes one proxy for both its API and its gateway."""
    api = URL(discord.http.Route.BASE).host
    if not settings.proxy or proxy_bypass_environment(api, {"no": settings.no_proxy}):
        return None
    text = settings.proxy if "://" in settings.proxy else f"http://{settings.proxy}"
    with suppress(ValueError):
        if (url := URL(text)).scheme not in ("http", "https"):
            log.warning("HTTPS_PROXY is not an HTTP proxy, so it is not used.")
            return None
        if url.host and url.port and url.path_qs == "/" and not url.fragment:
            return str(url)
    raise ConfigError(
        "HTTPS_PROXY must look like http://host:3128 or http://user:password@host:3128, "
        "with any / ? # or @ in the password percent-encoded."
    )


def describe(error: BaseException) -> str:
    """Say what failed. A network error's own text can hold a URL, and a password in that."""
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        return describe(error.__cause__)
    if isinstance(error, discord.HTTPException | aiohttp.ClientResponseError):
        proxy = " from the proxy" if isinstance(error, aiohttp.ClientHttpProxyError) else ""
        return f"HTTP {error.status}{proxy}"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return f"{error.host} has no address"
    if isinstance(error, aiohttp.ClientConnectorError) and error.errno:
        return f"{error.host}:{error.port}: {os.strerror(error.errno)}"
    if isinstance(error, discord.ConnectionClosed):
        return f"closed with code {error.code}"
    return "no answer" if isinstance(error, TimeoutError) else type(error).__name__


def owners_mistake(error: Exception, token: str) -> ConfigError | None:
    """Say what the owner must change, if waiting cannot mend this failure to log in or connect."""
    code = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or code == 4004:
        return config.refused_token(token)
    if code in (4010, 4011):
        return ConfigError("Discord refused the shards. Raise SHARD_COUNT, or leave it unset.")
    if code in (4012, 4013) or isinstance(error, discord.PrivilegedIntentsRequired):
        return ConfigError("Discord no longer accepts this release. Upgrade blackjack-bot.")
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return ConfigError(
            "Python cannot check Discord's certificate. On macOS, run Install Certificates "
            "in the Python folder; elsewhere, install the system's CA certificates."
        )
    if getattr(error, "status", None) == 407:
        return ConfigError("The proxy refused the user or password in HTTPS_PROXY.")
    return None


def blocked_for_s(error: BaseException) -> float:
    """Say how long Discord wants to hear nothing from us, if that is what this error means."""
    for each in (error, error.__cause__):
        if isinstance(each, discord.RateLimited):
            return each.retry_after + 1
        if getattr(each, "status", None) == 429:
            return _BLOCKED_S
    return 0


def outage(error: Exception) -> str:
    if blocked_for_s(error) >= _BLOCKED_S:
        return (
            "Discord is blocking this address for now, which happens on shared hosts. "
            "Wait an hour without restarting, or move to another address."
        )
    return f"Cannot reach Discord ({describe(error)}). Check the network, and any HTTPS_PROXY."
