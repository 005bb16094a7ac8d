"""The rules of the game that a player is in, in plain words."""

from bot.casino.table.lifecycle import TableRules
from bot.render import wording
from bot.text.language import Language
from game import explain
from game.words import Phrase, phrase, plural

_COMMANDS = (
    "**`/blackjack`** `play` `start` `table` `leave` `end` · `balance` `daily` `leaderboard` "
    "`stats` `history` · `review` `chart` `train` `verify` · `break` `forget-me`"
)


def help_text(say: Language, table: TableRules, public_url: str) -> str:
    summary = wording.labels(say, explain.summary(table.rules))
    if table.solo:
        title = say("**A hand from `/blackjack play`:** {rules}", rules=summary)
    elif table.is_open:
        title = say("**This table:** {rules}", rules=summary)
    else:
        title = say("**A table from `/blackjack start`:** {rules}", rules=summary)
    sentences = explain.in_plain_words(table.rules) + _how_it_goes(table)
    play_money = say("Chips are play money: never bought, never redeemed.")
    if public_url:
        play_money += f" <{public_url}/privacy>"
    return "\n".join([title, *(f"- {say(s)}" for s in sentences), _COMMANDS, f"-# {play_money}"])


def _how_it_goes(table: TableRules) -> list[Phrase]:
    if table.solo:
        return [
            phrase("Take your time. A hand comes back with your next `play`, or stays after a day.")
        ]
    options, sentences = table.options, []
    sentences.append(
        phrase(
            "A bet takes a seat. Cards come {betting} after the first bet, or sooner once everyone "
            "has bet. Two missed turns or rounds in a row free your seat.",
            betting=wording.duration(options.bet_s),
        )
    )
    turn = wording.duration(options.turn_s)
    if table.rules.together:
        sentences.append(
            phrase("You have {turn} for your hand, or more if you keep moving.", turn=turn)
        )
    else:
        sentences.append(phrase("You have {turn} for each move.", turn=turn))
    if table.rounds:
        sentences += [
            plural(
                "Most chips after {count} round wins.",
                "Most chips after {count} rounds wins.",
                table.rounds,
            ),
            phrase(
                "The tournament has its own chips, and its starter begins it. Miss a bet and one "
                "is made for you. Go broke, leave or lose your seat, and you're out."
            ),
        ]
    return sentences
