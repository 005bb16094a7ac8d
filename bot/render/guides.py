"""Help for players, and the settings as a manager sees them."""

from bot.casino.economy.records import HISTORY_DAYS, LEDGER_DAYS, LOG_DAYS
from bot.casino.economy.self_service import TRACE_DAYS
from bot.casino.table.lifecycle import TableRules
from bot.casino.table.scene import Scene
from bot.render import words
from bot.text.language import Language
from game import explain
from game.words import Phrase, phrase, plural

FORGET_QUESTION = phrase(
    "This deletes your bankrolls, statistics, history and training in **every** server, and "
    "can't be undone. It gives no fresh start: for {trace} days I keep, under a keyed hash and not "
    "your id, your last daily claim and how far each bankroll was below the opening one. "
    "A break or a ban runs to its end. Messages already posted stay in Discord, and a lucky "
    "word stays in its proof, without your name, for up to {days} days.",
    trace=TRACE_DAYS,
    days=HISTORY_DAYS,
)
_COMMANDS = (
    "**`/blackjack`** `play` `start` `table` `leave` `end` · `balance` `daily` `leaderboard` "
    "`stats` `history` · `review` `chart` `train` `verify` · `break` `forget-me`"
)


def help_text(say: Language, table: TableRules, public_url: str) -> str:
    summary = words.labels(say, explain.summary(table.rules))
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
            betting=words.duration(options.bet_s),
        )
    )
    turn = words.duration(options.turn_s)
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


def about_table(say: Language, scene: Scene) -> str:
    game = scene.game
    rules = explain.summary(game.rules)
    if game.rules.shuffle_every_round:
        rules.append(phrase("shuffled every round"))
    shoe = [
        plural(
            "{count} card left in the {container} shoe",
            "{count} cards left in the {container} shoe",
            game.cards_left,
            container=words.CONTAINERS[scene.container],
        ),
        plural("{count} shuffle", "{count} shuffles", game.shuffles),
    ]
    seats = [
        plural(
            "{taken} of {count} seat taken",
            "{taken} of {count} seats taken",
            game.rules.seats,
            taken=sum(not seat.leaving for seat in game.seats),
        ),
        phrase("closes after {time} idle", time=words.duration(scene.options.idle_s)),
    ]
    return "\n".join(
        words.labels(say, parts) for parts in [rules, shoe] + [seats] * (not scene.solo)
    )


def privacy(say: Language, public_url: str) -> str:
    text = say(
        "**Privacy**\n"
        "- I never read the text of a message, and what I store goes to nobody but Discord.\n"
        "- I keep your Discord id and name with your bankroll, statistics, placings, training and "
        "choice about pings until you delete them.\n"
        "- I keep your rounds, lucky words and the name that you played under for {history} days, "
        "each movement of your chips for {ledger}, and what managers did about you for {log}.\n"
        "- Anyone in a server can see your bankroll and statistics there.\n"
        "- `/blackjack forget-me` deletes your data, and first says what little stays. "
        "A server's manager can correct a bankroll.",
        history=HISTORY_DAYS,
        ledger=LEDGER_DAYS,
        log=LOG_DAYS,
    )
    if public_url:
        link = f"<{public_url}/privacy>"
        text += "\n" + say("The whole policy: {link}", link=link)
    return text
