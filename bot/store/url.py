"""Read a database URL as a host prints it or an owner types it. No error repeats a value."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.store.errors import StoreError

_FORMS = "Use postgres://user:password@host/name, or sqlite:///path/to/file.db."
_RAW_PASSWORD = "The password in the database URL has an @. Write it as %40."
_NO_DRIVER = (
    "PostgreSQL needs its library, libpq, which psycopg does not bring for this machine. Install "
    "it (on Debian: apt install libpq5), or leave the URL empty to use SQLite."
)
_SSL_MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]  # weakest first
# Tuning for Prisma, node-postgres, JDBC, pgx and asyncpg. Anything else unknown is refused,
# since it may be a misspelt demand for TLS.
_FOR_OTHER_DRIVERS = re.compile(
    "pgbouncer|supa|workaround|uselibpqcompat|connectionlimit|pool.*|sockettimeout|logintimeout"
    "|(prepared)?statementcache.*|preparethreshold|defaultqueryexecmode|max(idle)?connection.*"
)
_WAYS_TO_ASK_FOR_TLS = {
    "sslmode": {mode: mode for mode in _SSL_MODES} | {"no-verify": "require"},
    "ssl": {mode: mode for mode in _SSL_MODES}
    | {"true": "require", "1": "require", "false": "prefer", "0": "prefer"},
    "sslaccept": {"strict": "verify-full", "accept_invalid_certs": "require"},
}


def parse_url(text: str) -> URL:
    scheme, _, rest = text.partition("://")
    match scheme.lower().partition("+")[0]:
        case "postgres" | "postgresql":
            return _postgres(rest)
        case "sqlite":
            return _sqlite(rest)
    if re.fullmatch(r"[\w+]+", scheme) and rest:
        raise StoreError(f"Only SQLite and PostgreSQL are supported. {_FORMS}")
    raise StoreError(f"That is not a database URL. {_FORMS}")


def _split(text: str) -> URL:
    try:
        return make_url(text)
    except (ArgumentError, ValueError):
        raise StoreError(f"The database URL's port is not a number. {_FORMS}") from None


def _sqlite(rest: str) -> URL:
    name = _split(f"sqlite://{rest}").database
    if not name and rest.strip("/"):
        raise StoreError(f"A SQLite URL needs three slashes before its path. {_FORMS}")
    if not name or name == ":memory:":
        raise StoreError(f"An in-memory database would lose every chip. {_FORMS}")
    try:
        file = Path(name).expanduser()
    except RuntimeError:
        raise StoreError("The path starts with ~, but there is no such home folder.") from None
    try:
        return URL.create("sqlite", database=str(file.resolve()))
    except (OSError, RuntimeError, ValueError):
        raise StoreError("The path has a loop of links or a character that none can.") from None


def _postgres(rest: str) -> URL:
    # Past the first @ of a password, the rest of it would be taken for the host, and be logged.
    address = re.sub("^[^:/]*(:[^@]*)?@", "", rest)
    if "@" in re.sub(r"[?&](user|password|options|application_name)=[^&]*", "", address):
        raise StoreError(_RAW_PASSWORD)
    url = _split(f"postgresql+psycopg://{rest}")
    if url.password == "[YOUR-PASSWORD]":
        raise StoreError("Put the database's password in place of [YOUR-PASSWORD].")
    options = _options(url.normalized_query)
    ports = ",".join([*options.get("port", ()), "" if url.port is None else str(url.port)])
    for port in filter(None, ports.split(",")):
        if not (port.isascii() and port.isdigit() and 0 < int(port[:6]) < 65_536):
            raise StoreError("The database URL's port must be a number from 1 to 65535.")
    return url.set(query={name: v[0] if len(v) == 1 else v for name, v in options.items()})


def _options(given: Mapping[str, Sequence[str]]) -> dict[str, tuple[str, ...]]:
    try:
        from psycopg import pq  # a bot on SQLite never loads libpq
    except ImportError:
        raise StoreError(_NO_DRIVER) from None

    keywords = [option.keyword.decode() for option in pq.Conninfo.get_defaults()]
    known = {_plain(keyword): keyword for keyword in keywords}
    options: dict[str, tuple[str, ...]] = {}
    modes = []
    for spelling, values in given.items():
        name = _plain(spelling)
        if meanings := _WAYS_TO_ASK_FOR_TLS.get(name):
            if not all(value.lower() in meanings for value in values):
                raise StoreError(f"The option {spelling} must be one of: {', '.join(meanings)}.")
            modes += [meanings[value.lower()] for value in values]
        elif name in known:
            options[known[name]] = tuple(values)
        elif name in ("schema", "currentschema"):
            if set(values) != {"public"}:
                raise StoreError("To choose a schema, write options=-csearch_path%3DNAME.")
        elif not _FOR_OTHER_DRIVERS.fullmatch(name):
            shown = spelling if re.fullmatch(r"[\w.-]{1,40}", spelling) else "after the ?"
            raise StoreError(f"PostgreSQL has no option {shown}. Correct it or take it out.")
    if not all(value.isdecimal() for value in options.get("connect_timeout", ())):
        raise StoreError("The option connect_timeout must be a whole number of seconds.")
    if modes:
        # Only libpq's own option may overrule its variable.
        if "sslmode" not in given and os.environ.get("PGSSLMODE") in _SSL_MODES:
            modes.append(os.environ["PGSSLMODE"])
        options["sslmode"] = (max(modes, key=_SSL_MODES.index),)
    if "strict" in given.get("sslaccept", ()) and "PGSSLROOTCERT" not in os.environ:
        options.setdefault("sslrootcert", ("system",))  # whom Prisma would trust
    return options


def _plain(name: str) -> str:
    return re.sub("[-_]", "", name.lower())
