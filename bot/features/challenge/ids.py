"""The actions of this feature's own buttons. Posted messages carry them, so they never change."""

from enum import StrEnum


class Step(StrEnum):
    # a day
    HAND = "challenge-hand"  # and which of the ten
    SCORE = "challenge-score"
    BOARD = "challenge-board"
    SHARE = "challenge-share"
    # a duel
    DUEL_HAND = "duel-hand"  # and which of the ten
    DUEL_PAGE = "duel-page"
    DECLINE = "duel-decline"
    # a user
    INVITE = "duel-invite"
    REMATCH = "duel-rematch"  # and the other user
    # nothing
    PICK = "duel-pick"  # a menu of the server's members
