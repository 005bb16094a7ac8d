"""Simulated players, who know only what the table's message shows them."""

import re
import time

_TO_ACT = re.compile(r"^▶ <@(\d+)> `[^`]+` \*\*\D*(\d+)", re.MULTILINE)
_HAS_BET = re.compile(r"^<@(\d+)>(?: · bet |.*next (?:bet )?\*\*)", re.MULTILINE)
_READING_S = 1.05  # a tap that follows a result any sooner is taken for a double tap


def rest_s(message):
    """How much longer a player would look at a result before betting again."""
    is_a_result = "ask" in message.actions and "Dealer `" in message.text
    if not is_a_result or _HAS_BET.search(message.text):
        return 0
    return max(message.written + _READING_S - time.monotonic(), 0)


def next_click(message, users, whim):
    """Return who clicks which label next, or None if the table is waiting for nobody."""
    text, labels = message.text, message.actions
    if "stay" in labels and (to_act := _TO_ACT.findall(text)):
        user, total = map(int, whim.choice(to_act))
        extras = [move for move in ("split", "double", "surrender") if move in labels]
        if extras and whim.random() < (0.8 if "split" in extras else 0.2):
            return user, labels[whim.choice(extras)]
        return user, labels["hit" if total < 17 and "hit" in labels else "stay"]
    if "insure" in labels:
        question = text.partition("Insurance, ")[2].partition("?")[0]
        undecided = re.findall(r"<@(\d+)>", question or text)  # anyone, in another language
        return int(whim.choice(undecided)), labels[whim.choice(["insure", "decline"])]
    if "chips" not in labels or not users:
        return None
    if waiting := sorted(set(users) - set(map(int, _HAS_BET.findall(text)))):
        return whim.choice(waiting), labels["chips"]
    return (users[0], labels["deal"]) if "deal" in labels else None
