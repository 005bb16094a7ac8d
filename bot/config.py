"""Settings, from the environment or else from `.env` in the working folder."""

import io
import logging
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from yarl import URL

from bot.store.tables import Shards
from game.errors import NotTextError
from game.saved_text import decode

ENV_FILE = Path(".env")
DEFAULT_DATABASE = "sqlite:///blackjack.db"
PORTAL = "https://discord.com/developers/applications"
WHERE_TO_GET_A_TOKEN = (
    f"Get one at {PORTAL}: choose New Application or open yours, then Bot, then Reset Token."
)
_MAX_ENV_BYTES = 1 << 20
_QUOTES = "\"'`“”‘’"


class ConfigError(Exception):
    """A setting is missing or wrong. The message names it and never holds a secret."""


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database_url: str = field(repr=False)
    shards: Shards | None
    host: str = ""  # every interface
    port: int | None = None
    metrics_port: int | None = None
    public_url: str = ""
    log_level: int = logging.INFO
    proxy: str = field(default="", repr=False)
    no_proxy: str = ""


def load() -> Config:
    saved = _read_env_file()

    def setting(name: str, *spellings: str) -> str:
        places = [*map(os.environ.get, (*spellings, name)), saved.get(name)]
        return next(filter(None, map(_tidy, places)), "")

    port, metrics_port = (_port(name, setting(name)) for name in ("PORT", "METRICS_PORT"))
    if port and port == metrics_port:
        raise ConfigError("METRICS_PORT must differ from PORT, whose pages are public.")
    return Config(
        token=clean_token(setting("DISCORD_TOKEN")),
        database_url=setting("DATABASE_URL") or DEFAULT_DATABASE,
        shards=_shards(setting("SHARD_COUNT"), setting("SHARD_IDS")),
        host=setting("HOST").strip("[]"),
        port=port,
        metrics_port=metrics_port,
        public_url=_public_url(setting("PUBLIC_URL")),
        log_level=_log_level(setting("LOG_LEVEL")),
        proxy=setting("HTTPS_PROXY", "https_proxy"),
        no_proxy=setting("NO_PROXY", "no_proxy"),
    )


def _saved_bytes() -> bytes:
    try:
        with ENV_FILE.open("rb") as file:
            raw = file.read(_MAX_ENV_BYTES + 1)
    except (FileNotFoundError, IsADirectoryError):  # people name virtual environments .env too
        return b""
    except OSError as error:
        raise ConfigError(f"Cannot read {ENV_FILE}: {error.strerror}.") from None
    if len(raw) > _MAX_ENV_BYTES:
        raise ConfigError(f"{ENV_FILE} is over 1 MB, so it is not a settings file.")
    return raw


def _text(raw: bytes) -> str:
    try:
        return decode(raw)
    except NotTextError:
        raise ConfigError(f"{ENV_FILE} cannot be read as text. Save it as UTF-8.") from None


def _read_env_file() -> Mapping[str, str | None]:
    # A comment may be in any code page. To guess among them all would spoil a password's accents.
    text = _text(re.sub(rb"(?m)^#[^\0\r\n]+\r?$", b"", _saved_bytes()))
    # No interpolation: a database password may hold ${...}.
    values = dotenv_values(stream=io.StringIO(text), interpolate=False)
    return {name.upper(): value for name, value in values.items()}


def _tidy(value: str | None) -> str:
    return (value or "").replace("\u200b", "").strip().strip(_QUOTES).strip()


def clean_token(text: str) -> str:
    return _tidy(re.sub(r"^bot(\s+|$)", "", _tidy(text), flags=re.IGNORECASE))


def check_token(token: str) -> None:
    """Refuse what cannot be sent as a token at all."""
    if not token:
        stray = " Your file is named .env.txt; rename it." if Path(".env.txt").exists() else ""
        raise ConfigError(
            f"DISCORD_TOKEN is not in the environment or in .env.{stray} {WHERE_TO_GET_A_TOKEN} "
            f"Then put the line DISCORD_TOKEN=your-token in {ENV_FILE.absolute()}."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise ConfigError("DISCORD_TOKEN has a space or a stray character in it. Copy it again.")


def refused_token(token: str) -> ConfigError:
    lookalikes = {
        r"\d+": "application id",
        "[0-9a-f]{64}": "public key",
        r"[\w-]{32}": "client secret",
    }
    guess = next((name for shape, name in lookalikes.items() if re.fullmatch(shape, token)), None)
    hint = f" It looks like the {guess}, not the bot token." if guess else ""
    return ConfigError(f"Discord refused DISCORD_TOKEN.{hint} {WHERE_TO_GET_A_TOKEN}")


def save_token(token: str) -> None:
    """Write the token to `.env`, for its owner's eyes only, keeping the other lines."""
    old = re.compile(r"\s*(export\s+)?DISCORD_TOKEN\s*=", re.IGNORECASE)
    lines = [line for line in _text(_saved_bytes()).splitlines() if not old.match(line)]
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        ENV_FILE.write_text("\n".join([*lines, f"DISCORD_TOKEN={token}", ""]), encoding="utf-8")
    except OSError as error:
        raise ConfigError(f"Cannot write DISCORD_TOKEN to .env: {error.strerror}.") from None


def _shards(count: str, ids: str) -> Shards | None:
    if not count:
        if ids:
            raise ConfigError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
        return None
    if not re.fullmatch("[0-9]{1,5}", count) or not (total := int(count)):
        raise ConfigError("SHARD_COUNT must be a whole number from 1 to 99999.")
    chosen: set[int] = set()
    for part in ids.strip("[]").replace(",", " ").split():
        span = re.fullmatch("([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < total:
            raise ConfigError(f"SHARD_IDS must list shards from 0 to {total - 1}, like 0,1 or 0-3.")
        chosen.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return Shards(total, sorted(chosen) or None)


def _port(name: str, text: str) -> int | None:
    if text and not (re.fullmatch("[0-9]{1,5}", text) and 0 < int(text) < 65_536):
        raise ConfigError(f"{name} must be a whole number from 1 to 65535.")
    return int(text) if text else None


def _public_url(text: str) -> str:
    if not text:
        return ""
    # It goes into links that players see, so it can hold no password and nothing that ends one.
    if re.fullmatch(r"https?://[^\s@?#()<>{}\\]{1,200}", text, re.IGNORECASE):
        with suppress(ValueError):
            if (url := URL(text)).host:
                return str(url).rstrip("/")
    raise ConfigError(
        "PUBLIC_URL must be the address at which players reach PORT, like https://example.com."
    )


def _log_level(text: str) -> int:
    if not (level := logging.getLevelNamesMapping().get(text.upper() or "INFO")):
        raise ConfigError("LOG_LEVEL must be DEBUG, INFO, WARNING, ERROR or CRITICAL.")
    return level
