"""Settings in words, for the panel and the log."""

from collections.abc import Iterable

from bot.casino.settings import Settings
from bot.text.language import Language


def listed(say: Language, settings: Settings, keys: Iterable[str]) -> str:
    shown = settings.in_words()
    return " · ".join(
        f"`{shown[key][0]}` {say.value(shown[key][1])}" for key in keys if key in shown
    )
