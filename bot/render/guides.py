"""Help for players, and the settings as a manager sees them."""

from bot.casino.settings import Options, Settings
from bot.render import words
from bot.store.retention import HISTORY_DAYS
from game import Rules, explain
from game.money import format_chips

FORGET_QUESTION = (
    "This deletes your bankrolls, statistics and history in **every** server, and can't be undone. "
    "A break that you're on runs to its end. Messages already posted stay in Discord, and a lucky "
    f"word stays in its proof, without your name, for up to {HISTORY_DAYS} days."
)


def help_text(rules: Rules, options: Options, rounds: int | None, table_is_open: bool) -> str:
    intro = "This table" if table_is_open else "A table from `/blackjack start`"
    lines = [f"**{intro}:** {explain.summary(rules)}"]
    lines += [f"- {sentence}" for sentence in explain.in_plain_words(rules)]
    lines.append(
        f"- A bet takes a seat. Cards come {words.duration(options.bet_s)} after the first bet, or "
        f"sooner once everyone has bet. You have {words.duration(options.turn_s)} for each move; "
        "two missed turns or rounds in a row free your seat."
    )
    if rounds:
        lines.append(
            f"- Most chips after {words.count(rounds, 'round')} wins. Miss a bet and a "
            "tenth of the starting chips is bet for you. Miss the last round, go broke or leave, "
            "and you're out."
        )
    lines += [
        "**`/blackjack`** start, table, leave, end · balance, daily, leaderboard, stats, history · "
        "review, verify · break, forget-me",
        "-# Chips are play money: never bought, never redeemed.",
    ]
    return "\n".join(lines)


def server_settings(settings: Settings, changed: bool) -> str:
    shown = {
        "rules": settings.rules,
        "soft17": "Hit" if settings.hit_soft_17 else "Stay",
        "min_bet": format_chips(settings.min_bet),
        "max_bet": format_chips(settings.max_bet) if settings.max_bet else "no limit",
        "money": format_chips(settings.money),
        "money_cap": format_chips(settings.money_cap),
        "daily": format_chips(settings.daily) if settings.daily else "off",
        "bet_seconds": settings.bet_s,
        "turn_seconds": settings.turn_s,
        "idle_minutes": settings.idle_s // 60,
        "hints": "on" if settings.hints else "off",
        "pictures": "on" if settings.pictures else "off",
    }
    title = (
        "**Saved.** Open tables keep their settings." if changed else "**This server's defaults**"
    )
    return "\n".join([title, *(f"`{name}` {value}" for name, value in shown.items())])
