"""The settings, as a manager reads them."""

from collections.abc import Iterator
from dataclasses import fields

from bot.casino.markup import channels
from bot.casino.setting import OneOf, Page
from bot.casino.settings import SETTINGS, Options, Settings
from bot.features.settings.rules import Change
from bot.render import settings_text, wording
from bot.text.language import Language
from game import explain
from game.words import Chips, Phrase, phrase, plural

TITLES = {
    Page.GAME: phrase("The game"),
    Page.CHIPS: phrase("Chips and rewards"),
    Page.ACCESS: phrase("Who plays, and where"),
    Page.PACE: phrase("Pace and messages"),
    Page.COMPETITIONS: phrase("Competitions"),
}
_FIXED_AT_OPENING = {each.name for each in fields(Options)}
_MOST_NAMED, _MOST_SUMMED_UP = 10, 3


def some_channels(channel_ids: list[int]) -> str:
    return channels(channel_ids[:_MOST_NAMED]) + (" …" if len(channel_ids) > _MOST_NAMED else "")


def keys_on(page: Page) -> list[str]:
    return [key for key, setting in SETTINGS.items() if setting.page is page]


def _setting(say: Language, server: Settings, key: str) -> str:
    lock = "" if not SETTINGS[key].binds else "🔒 " if server.binds(key) else "👥 "
    return lock + say(settings_text.named(key, settings_text.value(server, key)))


def _lines(say: Language, server: Settings, keys: list[str]) -> Iterator[str]:
    for key in keys:
        whose = say("your choice") if server.is_chosen(key) else say("default")
        yield f"{_setting(say, server, key)} · {whose}"


def _legend(say: Language, keys: list[str]) -> Iterator[str]:
    if any(SETTINGS[key].binds for key in keys):
        yield "-# " + say("🔒 binds members. 👥 lets a member open a table with something else.")


def front(say: Language, server: Settings) -> list[str]:
    """Sum up the game, and then what has been chosen on each page."""
    lines = [say("**This server's settings**")]
    lines += [wording.labels(say, explain.summary(server.table_rules())), say(_newcomer(server))]
    shown: list[str] = []
    for page, title in TITLES.items():
        if chosen := [key for key in keys_on(page) if server.is_chosen(key)]:
            shown += (first := chosen[:_MOST_SUMMED_UP])
            lines += [f"\n**{say(title)}**", *(_setting(say, server, key) for key in first)]
            if more := len(chosen) - len(first):
                lines.append(
                    say(plural("and {count} more choice", "and {count} more choices", more))
                )
    if not shown:
        lines.append(say("Everything is at its default. Pick a page to change something."))
    return [*lines, *_legend(say, shown), *map(say, _notes(server, ["enforce"]))]


def _newcomer(server: Settings) -> Phrase:
    if not server.daily:
        return phrase("A newcomer's bankroll is {money}.", money=Chips(server.money))
    return phrase(
        "A newcomer's bankroll is {money}, and the daily gives {daily} more.",
        money=Chips(server.money),
        daily=Chips(server.daily),
    )


def page(say: Language, server: Settings, shown: Page) -> list[str]:
    keys = keys_on(shown)
    lines = [f"**{say(TITLES[shown])}**", *_lines(say, server, list(filter(server.applies, keys)))]
    if others := [key for key in keys if not server.applies(key)]:
        lines += ["\n" + say("Under Vegas and European rules only:"), *_lines(say, server, others)]
    legend = [*_legend(say, keys)] or ["-# " + say("No member can change these for their table.")]
    return [*lines, *legend, *map(say, _notes(server, keys))]


def _notes(server: Settings, keys: list[str]) -> Iterator[Phrase]:
    """Say what a manager who looks at these settings should know of them."""
    for key in keys:
        kind = SETTINGS[key].kind
        if isinstance(kind, OneOf) and (note := kind.pick(server.value(key)).note):
            yield note
    if not server.enforce and ("enforce" in keys or any(SETTINGS[key].binds for key in keys)):
        yield phrase(
            "⚠️ Your rules, bet limits and opening bankroll are only defaults, until you turn on "
            "**{setting}**.",
            setting=SETTINGS["enforce"].label,
        )
    if any(SETTINGS[key].page is Page.GAME for key in keys if key != "enforce"):
        yield from _players_edge(server)
    if server.staff_role and "staff_role" in keys:
        yield phrase(
            "Discord shows `/blackjack-admin` to the staff role once you allow that in "
            "Server Settings, under Integrations."
        )


def _players_edge(server: Settings) -> Iterator[Phrase]:
    """Warn of any game that a member can beat. Limits are no bar to one who sits rounds out."""
    if server.binds("rules") and not server.unlimited_rules().blackjacks:
        return
    if not server.fresh_shoe:
        yield phrase(
            "⚠️ Under Vegas or European rules, a player who counts cards can get the edge, most of "
            "all with few decks and wide limits. **{setting}** stops that.",
            setting=SETTINGS["fresh_shoe"].label,
        )
    elif server.decks == 1 or not server.binds("decks"):
        yield phrase(
            "With one deck, Vegas rules can favour the player even from a fresh shoe. Choose more "
            "decks to rule that out."
        )


def _tables(say: Language, made: Change) -> Iterator[str]:
    if made.tables.closing:
        yield say(
            "These tables don't fit the new settings, and close after their round: {channels}",
            channels=some_channels(made.tables.closing),
        )
    if made.tables.spared:
        yield say(
            "A manager or staff opened these tables, so they keep their own rules and limits for "
            "everyone who sits there, until you end them: {channels}",
            channels=some_channels(made.tables.spared),
        )


def saved(say: Language, made: Change) -> list[str]:
    if not made.keys:
        return [say("**Nothing changed.**")]
    if any(SETTINGS[key].binds or key in _FIXED_AT_OPENING for key in made.keys):
        headline = say("**Saved.** Open tables keep their rules, limits and times.")
    else:
        headline = say("**Saved.**")
    return [headline, *_tables(say, made)]


def receipt(say: Language, made: Change, keys: list[str]) -> list[str]:
    """Answer a command, with the settings that it named."""
    headline, *tables = saved(say, made)
    lines = [headline, *_lines(say, made.new, keys), *_legend(say, keys), *tables]
    return [*lines, *map(say, _notes(made.new, keys))]


def question(say: Language, made: Change, edges: list[str]) -> list[str]:
    if len(made.keys) == 1:
        lines = [say("**Save this change?**"), *_lines(say, made.new, made.keys)]
    else:
        names = wording.labels(say, (SETTINGS[key].label for key in made.keys))
        lines = [say("**Give all of these back to their defaults?**"), names]
    return [*lines, *edges, *_tables(say, made)]
