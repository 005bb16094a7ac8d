"""Simulated players, who know only what the table's message shows them."""

import re

_TO_ACT = re.compile(r"^▶ <@(\d+)> `[^`]+` \*\*(?:soft )?(\d+)", re.MULTILINE)
_HAS_BET = re.compile(r"^<@(\d+)>(?: · bet |(?:.*\n-# .*|.*)next (?:bet )?\*\*)", re.MULTILINE)


def next_click(message, users, whim):
    """Return who clicks what next, or None if the table is waiting for nobody."""
    text, buttons = message.text, message.buttons
    if "Hit" in buttons:
        user, total = map(int, whim.choice(_TO_ACT.findall(text)))
        extras = [label for label in ("Split", "Double", "Surrender") if label in buttons]
        if extras and whim.random() < (0.8 if "Split" in extras else 0.2):
            return user, whim.choice(extras)
        return user, "Hit" if total < 17 else "Stay"
    if "Insurance" in buttons:
        undecided = re.findall(r"<@(\d+)>", text.partition("Insurance, ")[2].partition("?")[0])
        return int(whim.choice(undecided)), whim.choice(["Insurance", "No insurance"])
    if "Bet…" not in buttons:
        return None
    if waiting := sorted(set(users) - set(map(int, _HAS_BET.findall(text)))):
        return whim.choice(waiting), next(iter(buttons))
    return (users[0], "Deal") if "Deal" in buttons else None
