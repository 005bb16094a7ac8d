"""Find a time zone by region and city, or from what someone types."""

from functools import cache
from importlib.resources import files

from babel import dates

from bot.casino.requests import RefusedError
from bot.text.language import Language
from game.words import phrase

REGIONS = {
    "Africa": phrase("Africa"),
    "America": phrase("The Americas"),
    "Antarctica": phrase("Antarctica"),
    "Arctic": phrase("The Arctic"),
    "Asia": phrase("Asia"),
    "Atlantic": phrase("Atlantic Ocean"),
    "Australia": phrase("Australia"),
    "Europe": phrase("Europe"),
    "Indian": phrase("Indian Ocean"),
    "Pacific": phrase("Pacific Ocean"),
}


@cache
def _current() -> list[str]:
    """List the zones in use today, without their older names."""
    lines = (files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8").splitlines()
    return ["UTC", *sorted(line.split("\t")[2] for line in lines if not line.startswith("#"))]


@cache
def _by_any_name() -> dict[str, str]:
    every = (files("tzdata") / "zones").read_text("utf-8").split()
    by_city = {_plain(name.rpartition("/")[2]): name for name in _current()}
    return by_city | {_plain(name): name for name in every if "/" in name}


def _plain(text: str) -> str:
    return " ".join(text.replace("_", " ").casefold().split())


@cache
def _city(name: str, code: str) -> str:
    return dates.get_timezone_location(dates.get_timezone(name), code, return_city=True)


def cities(say: Language, region: str) -> list[tuple[str, str]]:
    """List a region's zones, each with its city in the reader's language, by city."""
    names = (name for name in _current() if name.startswith(f"{region}/"))
    return sorted(((name, _city(name, say.code)) for name in names), key=lambda each: each[1])


def matching(say: Language, typed: str) -> list[str]:
    """List the zones whose name holds this text, or whose city does in the reader's language."""
    wanted = _plain(typed)
    return [name for name in _current() if wanted in _plain(f"{name} {_city(name, say.code)}")]


def named(typed: str) -> str:
    if name := _by_any_name().get(_plain(typed)):
        return name
    raise RefusedError(
        phrase("I don't know that time zone. Type a large city near you, and pick from the list.")
    )
