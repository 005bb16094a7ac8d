"""Breaks, what is stored about a player, and what deleting it does."""

from bot.casino.economy.records import HISTORY_DAYS, LEDGER_DAYS, LOG_DAYS
from bot.casino.markup import date
from bot.features.privacy.rules import TRACE_DAYS
from bot.text.language import Language
from game.words import Phrase, joined, phrase

BREAK_QUESTION = phrase(
    "**How long a break?** It locks you out of Blackjack in every server, and nobody can "
    "shorten it."
)
FORGET_QUESTION = joined(
    phrase(
        "**Delete your data?** Your bankrolls, statistics, history, training, badges and "
        "purchases go from **every** server. This can't be undone, and gives no fresh start:"
    ),
    phrase(
        "- Under a code, and not your id, I keep your last daily claim and challenge and how far "
        "down you were for {trace} days, and your losses in a season until it ends.",
        trace=TRACE_DAYS,
    ),
    phrase("- A break, a ban or a limit on sharing or inviting runs to its end."),
    phrase(
        "- Anything that you did as a manager stays in that server's log for up to {log} days.",
        log=LOG_DAYS,
    ),
    phrase(
        "- Messages already posted stay in Discord, and a lucky word stays in its proof, without "
        "your name, for up to {days} days.",
        days=HISTORY_DAYS,
    ),
    between="\n",
)


def on_a_break(until_ms: int) -> Phrase:
    return phrase("You're on a break until {time}.", time=date(until_ms))


def privacy(say: Language, public_url: str) -> str:
    text = say(
        "**Privacy**\n"
        "- I never read the text of a message, and what I store goes to nobody but Discord.\n"
        "- I keep your Discord id and name with your bankroll, statistics, placings, badges, "
        "purchases, training and choice about pings until you delete them. I draw your avatar, "
        "but never store it.\n"
        "- I keep your rounds, challenges, duels, lucky words and the name that you played under "
        "for {history} days, each movement of your chips for {ledger}, and what managers did "
        "about you for {log}.\n"
        "- Anyone in a server can see your bankroll, statistics, badges and scores there.\n"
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
