"""The greeting."""

from bot.ids import Action, Offer
from bot.render import components
from bot.render.layout import Box
from bot.text.language import Language
from game.words import phrase


def greeting(say: Language) -> Box:
    lines = (
        say("## Blackjack is here"),
        say("Play a hand on your own, or open a table for friends. Managers can set up the rest."),
        "-# " + say("Chips are play money: never bought, never redeemed."),
    )
    play = components.offered(
        say,
        Offer(phrase("Play solo"), Action.SOLO, style="success"),
        Offer(phrase("Open a table"), Action.TABLE_HERE, style="primary"),
    )
    learn = components.offered(
        say, Offer(phrase("How to play"), Action.HELP), Offer(phrase("Set up"), Action.SET_UP)
    )
    return components.panel("\n".join(lines), play, learn)
