"""Positions that are described, rather than met at a table."""

from collections.abc import Sequence

from game.cards.card import ALL_CARDS, count_values
from game.cards.hand import Hand
from game.errors import PositionError
from game.legality import legal_moves, stops_at_21
from game.money import CHIP
from game.player import Player
from game.rules import Move, Rules
from game.view import Position

Counts = tuple[int, ...]  # of aces, twos and so on up to ten-values
DECK: Counts = (4,) * 9 + (16,)


def imagine(rules: Rules, hand: Sequence[int], upcard: int, seen: Sequence[int] = ()) -> Position:
    """Build the position of a player with chips to spare, or say why it cannot arise.

    Cards are values, 1 for an ace. `seen` holds any others dealt since the shuffle.
    """
    out = [*hand, upcard, *seen]
    for card in out:
        if not isinstance(card, int) or not 1 <= card <= 10:
            raise PositionError(f"Give each card as a value, 1 for an ace up to 10, not {card!r}.")
    cards = Hand([ALL_CARDS[value - 1] for value in hand], bet=CHIP)
    if len(hand) < 2:
        raise PositionError("A hand has at least two cards.")
    if cards.is_bust:
        raise PositionError(f"That hand is bust at {cards.total}, so there is nothing to decide.")
    unseen = tuple(count * rules.decks - out.count(value) for value, count in enumerate(DECK, 1))
    for value, count in enumerate(unseen, 1):
        if count < 0:
            name = {1: "aces", 10: "ten-values"}.get(value, f"{value}s")
            raise PositionError(
                f"That takes {out.count(value)} {name}, "
                f"and a {rules.decks}-deck shoe has {out.count(value) + count}."
            )
    if rules.hole_card and not any(unseen):
        raise PositionError("No card is left to be the dealer's hole card.")
    player = Player(0, money=CHIP)
    player.hands = [cards]
    stopped = cards.total == 21 and stops_at_21(cards, rules)
    return Position(
        hand=tuple(hand),
        upcard=upcard,
        unseen=unseen,
        discards=count_values(ALL_CARDS[value - 1] for value in seen),
        moves=(Move.STAY,) if stopped else legal_moves(player, rules),
    )


def to_come(position: Position) -> Counts:
    """The cards that the next one is among. With no hole card, the shoe may be quite empty."""
    return next(cards for cards in (position.unseen, position.discards, DECK) if any(cards))
