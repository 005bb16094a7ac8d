"""The way back into play, offered at the end of a review or a drill."""

from bot.casino.requests import RefusedError, Request
from bot.casino.table import current, solo
from bot.casino.table.quick_bets import quick_amounts
from bot.ids import Action, Offer
from bot.store.transaction import Transaction
from game import CHIP
from game.money import whole_chips
from game.words import Chips, phrase

CARRY_ON = Offer(phrase("Carry on"), Action.SOLO, style="success")
SHOW_TABLE = Offer(phrase("Show the table"), Action.TABLE_HERE, style="primary")


def to_play(tx: Transaction, request: Request) -> list[Offer]:
    """Offer the game that a person is in, or else a solo hand that they can afford."""
    games = list(current.visited(tx, request))
    if any(each.is_here and each.seated for each in games):
        return [SHOW_TABLE]
    own = next((each for each in games if each.solo), None)
    if own and own.in_hand:
        return [CARRY_ON]
    try:
        money, rules, bet = solo.purse(tx, request)
    except RefusedError as refusal:  # which offers the daily to someone who is broke
        return [each for each in refusal.offers if each.action == Action.DAILY]
    if bet >= whole_chips(money):  # never suggest staking all that is left
        bet = quick_amounts(rules, money)[0] * CHIP
    hand = (own.table_id, own.rounds_dealt + 1) if own else (0, 0)
    label = phrase("Play for {amount}", amount=Chips(bet))
    return [Offer(label, Action.SOLO_AGAIN, (*hand, bet // CHIP), "success")]
