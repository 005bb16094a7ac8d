"""Which round a review is of."""

from bot.casino.requests import RefusedError, Request
from bot.casino.table import current
from bot.ids import HOME, Action, Offer
from bot.store.transaction import Transaction
from game.words import phrase


def is_in_mid_hand(tx: Transaction, request: Request) -> bool:
    """Say whether a player has a choice before them, here or in a solo hand.

    One who has played a hand that is not yet settled is refused, since they mean that one.
    """
    games = current.open_games(tx, request)
    hands = [each for each in games if each.in_hand and (each.solo or each.is_here)]
    if not all(each.deciding for each in hands):
        raise RefusedError(
            phrase("Your round isn't over yet. Ask again when it is, or pick an earlier one."),
            Offer(phrase("History"), Action.MY_ROUNDS),
            HOME,
        )
    return bool(hands)
