"""Simulated players, who know only what the table's message shows them."""

import re

_TO_ACT = re.compile(r"^▶ <@(\d+)> `[^`]+` \*\*(?:soft )?(\d+)", re.MULTILINE)


def next_click(message, users, whim):
    """Return who clicks what next, or None if the table is waiting for nobody."""
    text, buttons = message.text, message.buttons
    if "Hit" in buttons:
        user, total = map(int, _TO_ACT.search(text).groups())
        extras = [label for label in ("Split", "Double", "Surrender") if label in buttons]
        if extras and whim.random() < (0.8 if "Split" in extras else 0.2):
            return user, whim.choice(extras)
        return user, "Hit" if total < 17 else "Stay"
    if "Insurance" in buttons:
        undecided = re.findall(r"<@(\d+)>", text.partition("Insurance, ")[2])
        return int(whim.choice(undecided)), whim.choice(["Insurance", "No insurance"])
    waiting = [user for user in users if f"<@{user}> · bet " not in text]
    if buttons and waiting:
        return whim.choice(waiting), whim.choice(list(buttons)[:2])
    return (users[0], "Deal") if "Deal" in buttons else None
