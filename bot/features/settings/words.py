"""The settings, as a manager reads them."""

from bot.casino.settings import Settings
from bot.render.settings_text import listed
from bot.text.language import Language
from game.house_rules import HOUSE_RULES
from game.words import phrase

_GROUPS = [
    (phrase("Rules"), ["rules", "decks", *(rule.field for rule in HOUSE_RULES)]),
    (phrase("Chips"), ["min_bet", "max_bet", "money", "money_cap", "enforce"]),
    (phrase("Rewards"), ["daily", "daily_cap", "monthly", "champion_role"]),
    (phrase("Time"), ["bet_s", "turn_s", "idle_s"]),
    (phrase("At the table"), ["hints", "pictures", "pings", "repost", "language"]),
    (phrase("Access"), ["channels", "roles", "staff_role", "log_channel"]),
]


def server_settings(say: Language, settings: Settings, changed: bool) -> str:
    if changed:
        lines = [say("**Saved.** Open tables keep their rules, limits and times.")]
    else:
        lines = [say("**This server's settings**")]
    lines += [f"**{say(title)}**\n{listed(say, settings, keys)}" for title, keys in _GROUPS]
    if settings.enforce:
        note = say(
            "Members can narrow the bet limits, but can't change a `money`, `decks` or rule that "
            "a manager chose."
        )
    else:
        note = say(
            "⚠️ These are only defaults: any member can open a table with other rules, limits or "
            "`money`. `/blackjack-admin settings enforce:True` makes them binding."
        )
    lines.append(note)
    if settings.staff_role:
        lines.append(
            say(
                "Discord shows `/blackjack-admin` to the staff role once you allow that in "
                "Server Settings, under Integrations."
            )
        )
    return "\n".join(lines)
