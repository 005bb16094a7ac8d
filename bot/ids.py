"""Custom ids: `bj:<action>:<number>:...`. Posted messages carry them, so they never change.

These are the released actions, and those by which one feature leads to another. A feature may
declare more of its own, for its own screens.
"""

import re
from enum import StrEnum
from typing import Literal, NamedTuple

from game.words import Phrase, phrase

_ID = re.compile(r"bj:([a-z-]+)((?::[0-9]{1,19}){0,3})")


class Action(StrEnum):
    # table id, round
    CHIPS = "chips"  # and an amount in chips
    ALL_IN = "all-in"  # likewise, once confirmed
    ASK = "ask"
    BET = "bet"  # the modal that ASK opens
    SAME = "same"
    DEAL = "deal"
    SOLO_AGAIN = "solo-again"  # and an amount in chips
    SOLO_ALL_IN = "solo-all-in"  # likewise, once confirmed
    SHARE_ROUND = "share-round"
    # table id, decision
    HIT = "hit"
    STAY = "stay"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"
    HINT = "hint"
    # table id
    JOIN = "join"
    LEAVE = "leave"
    FORFEIT = "forfeit"
    AGAIN = "again"
    MORE = "more"
    FAIRNESS = "fairness"
    REVEAL = "reveal"  # retire a solo shoe, and prove it
    PROOF = "proof"  # of its last retired shoe
    SHARE_COMMITMENT = "share-commitment"
    END = "end"
    RESULT = "result"  # skip the dealer's draws
    ASK_TO_VARY = "ask-to-vary"
    VARY = "vary"
    SEAT = "seat"
    ASK_INVITE = "ask-invite"
    INVITE = "invite"
    # page
    RICHEST = "richest"
    WINNERS = "winners"
    HISTORY = "history"
    SHARE_RICHEST = "share-richest"
    SHARE_WINNERS = "share-winners"
    # nothing
    CANCEL = "cancel"
    HELP = "help"
    PRIVACY = "privacy"
    DAILY = "daily"
    MY_ROUNDS = "my-rounds"
    SOLO = "solo"
    SOLO_BET = "solo-bet"  # the modal that SOLO opens
    SOLO_HELP = "solo-help"
    LEADERBOARD = "leaderboard"
    NEW_TABLE = "new-table"
    OPEN_TABLE = "open-table"  # the modal that NEW_TABLE opens
    VARY_SERVER = "vary-server"
    REVIEW = "review"  # a menu, whose values are round ids
    TRAIN_CHART = "train-chart"
    ASK_TO_VARY_DRILL = "ask-to-vary-drill"
    VARY_DRILL = "vary-drill"
    ACCESS = "access"
    VERIFY = "verify"
    VERIFIER = "verifier"  # the page that checks a proof
    HOME = "home"
    SET_UP = "set-up"  # the settings panel
    TABLE_HERE = "table-here"  # find this channel's table, or open one
    STATS = "stats"
    CHART = "chart"
    REVIEW_LAST = "review-last"
    ASK_BREAK = "ask-break"
    ASK_TO_FORGET = "ask-to-forget"
    CHALLENGE = "challenge"
    DUELS = "duels"
    SHOP = "shop"
    LOBBY_PAGE = "lobby-page"
    EVENTS_PAGE = "events-page"
    MODERATION_PAGE = "moderation-page"
    IMPORTS_PAGE = "imports-page"
    ASK_TO_END_SEASON = "ask-to-end-season"
    # the trainer's question, and which of its answers
    TRAIN_MOVE = "train-move"
    TRAIN_COUNT = "train-count"
    # 1 for counting, 0 for moves
    TRAIN = "train"
    # an event
    ENTER = "enter"
    WITHDRAW = "withdraw"
    MY_TABLE = "my-table"
    START_EVENT = "start-event"
    ASK_TO_CANCEL = "ask-to-cancel"
    CANCEL_EVENT = "cancel-event"
    # an import
    IMPORT = "import"
    # a season
    SEASON = "season"
    END_SEASON = "end-season"
    # user id or 0, page
    LOG = "log"
    # 1 for on, 0 for off
    PINGS = "pings"
    # user id
    FORGET = "forget"
    BREAK = "break"  # and its length
    KEEP = "keep"
    SHARE_STATS = "share-stats"
    DUEL = "duel"  # invite that user


class Offer(NamedTuple):
    """A next step, which is shown as a button under an answer."""

    label: Phrase
    action: str
    numbers: tuple[int, ...] = ()
    style: Literal["secondary", "primary", "success", "danger"] = "secondary"
    enabled: bool = True


HOME = Offer(phrase("Home"), Action.HOME)
# Where staff's pages lead back to.
TO_SETTINGS = Offer(phrase("Settings"), Action.SET_UP)
TO_LOG = Offer(phrase("Log"), Action.LOG, (0, 1))


def confirming(label: Phrase, action: str, *numbers: int) -> tuple[Offer, Offer]:
    """Offer a step that cannot be undone, and the way out."""
    return Offer(label, action, numbers, "danger"), Offer(phrase("Cancel"), Action.CANCEL)


def custom_id(action: str, *numbers: int) -> str:
    return ":".join(["bj", action, *map(str, numbers)])


def parse(text: str) -> tuple[str, list[int]] | None:
    found = _ID.fullmatch(text)
    numbers = [int(each) for each in found[2].split(":")[1:]] if found else []
    if not found or any(each >= 2**63 for each in numbers):
        return None
    return found[1], numbers
