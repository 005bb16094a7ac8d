"""The rules of a game, in plain words."""

from bot.casino.table.current import Game
from bot.render import wording
from bot.text.language import Language
from game import explain
from game.house_rules import HOUSE_RULES
from game.words import Phrase, phrase, plural

PLAY_MONEY = phrase("Chips are play money: never bought, never redeemed.")
_PACE = next(rule for rule in HOUSE_RULES if rule.field == "together")
_ABOUT_PACE = [each.help for each in _PACE.choices]


def title(say: Language, game: Game, *, short: bool = False) -> str:
    """Name a game and sum up its rules. The short form has its preset, decks and payout."""
    summary = wording.labels(say, explain.summary(game.rules)[: 3 if short else None])
    if game.solo:
        return say("**Solo:** {rules}", rules=summary)
    if game.is_here:
        return say("**This table:** {rules}", rules=summary)
    if game.is_open:
        return say("**Your table:** {rules}", rules=summary)
    return say("**A new table:** {rules}", rules=summary)


def rules_text(say: Language, game: Game, public_url: str) -> str:
    sentences = explain.in_plain_words(game.rules) + _how_it_goes(game)
    if game.solo:
        sentences = [each for each in sentences if each not in _ABOUT_PACE]
    link = f" <{public_url}/privacy>" if public_url else ""
    lines = [title(say, game), *(f"- {say(each)}" for each in sentences)]
    return "\n".join([*lines, f"-# {say(PLAY_MONEY)}{link}"])


def _how_it_goes(game: Game) -> list[Phrase]:
    if game.solo:
        return [phrase("Take your time. An unfinished hand waits for you, or stays after a day.")]
    betting, turn = map(wording.duration, (game.options.bet_s, game.options.turn_s))
    if game.rounds:
        opening = [
            plural(
                "Most chips after {count} round wins.",
                "Most chips after {count} rounds wins.",
                game.rounds,
            ),
            phrase(
                "The tournament has its own chips. Miss a bet and one is made for you. "
                "Go broke, leave or lose your seat, and you're out."
            ),
        ]
    else:
        opening = [
            phrase(
                "A bet takes a seat. The first round waits {betting} for others to join, unless "
                "the table is full or a player taps **Deal**.",
                betting=betting,
            )
        ]
    return [
        *opening,
        phrase(
            "After the first round, cards come as soon as everyone seated has bet, and at most "
            "{betting} after the first bet.",
            betting=betting,
        ),
        phrase("You have {turn} for your hand, or more if you keep moving.", turn=turn)
        if game.rules.together
        else phrase("You have {turn} for each move.", turn=turn),
        phrase("Two missed turns or rounds in a row free your seat."),
    ]
