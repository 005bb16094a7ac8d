"""Settings in words, for the panel and the log."""

from collections.abc import Iterable

from bot.casino.markup import channels
from bot.casino.settings import SETTINGS, Settings
from bot.text.language import Language
from game.words import Phrase, phrase

_GIVEN_BACK = phrase("the default")


def value(server: Settings, key: str) -> object:
    setting = SETTINGS[key]
    if setting.default_words and key not in server.chosen:
        return setting.default_words
    if key == "monthly" and server.monthly:
        return phrase("monthly, announced in {channel}", channel=channels([server.season_channel]))
    return setting.kind.words(server.value(key))


def named(key: str, shown: object) -> Phrase:
    return phrase("{setting}: **{value}**", setting=SETTINGS[key].label, value=shown)


def listed(say: Language, changes: Settings, keys: Iterable[str]) -> str:
    """List what a change chose, and what it gave back."""
    return " · ".join(
        say(named(key, value(changes, key) if key in changes.chosen else _GIVEN_BACK))
        for key in keys
        if key in SETTINGS
    )
