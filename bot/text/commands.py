"""Translate the commands' descriptions and choices. Their names stay English."""

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.text.language import ENGLISH, language_for

_NAMES = (Where.command_name, Where.group_name, Where.parameter_name)


def listed(english: str) -> str:
    """Mark a description or a choice for the catalogue."""
    return english


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        say = language_for(locale.value)
        untouched = say is ENGLISH or context.location in _NAMES or string.extras.get("as_it_is")
        return None if untouched else say(string.message)
