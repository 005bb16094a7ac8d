"""The lobby's panel."""

from discord import ButtonStyle

from bot.features.lobby.rules import MOST_LISTED, Listing
from bot.ids import Action
from bot.render import components, wording
from bot.render.layout import Box, button
from bot.text.language import Language
from game import explain
from game.rules import name_of
from game.words import phrase, plural


def panel(say: Language, tables: list[Listing]) -> Box:
    lines = [say("## Blackjack lobby"), *(_line(say, each) for each in tables[:MOST_LISTED])]
    if not tables:
        lines.append(say("No public table is open. Play on your own, or open one for friends."))
    if len(tables) > MOST_LISTED:
        lines.append("…")
    lines.append("-# " + say("Chips are play money: never bought, never redeemed."))
    return components.panel(
        "\n".join(lines),
        [
            button(say("Play solo"), Action.SOLO, style=ButtonStyle.success),
            button(say("New table"), Action.NEW_TABLE, style=ButtonStyle.primary),
        ],
        [
            button(say("Daily"), Action.DAILY),
            button(say("Leaderboard"), Action.LEADERBOARD),
            button(say("Home"), Action.HOME),
        ],
    )


def closed(say: Language) -> Box:
    why = say("This lobby closed because Blackjack is no longer played in this channel.")
    return components.panel("\n".join([say("## Blackjack lobby"), why]))


def _line(say: Language, table: Listing) -> str:
    rules = phrase("{name} rules", name=name_of(table.rules))
    if table.tournament:
        rules = phrase("{rules} tournament", rules=name_of(table.rules))
    seats = plural("**{count}** seat free", "**{count}** seats free", table.free_seats)
    about = wording.labels(say, [rules, explain.bet_limits(table.rules)])
    free = say(seats) if table.free_seats else say("no seat free")
    return f"{table.link} · {free}\n-# {about}"
