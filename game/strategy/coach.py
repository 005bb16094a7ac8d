"""Advice on one decision, from the public view alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.cards.card import ALL_CARDS, count_values
from game.cards.hand import Hand
from game.errors import PositionError
from game.legality import legal_moves
from game.money import CHIP
from game.player import Player
from game.rules import BLACKJACK_PAYS, Insurance, Move, Rules
from game.strategy.odds import DECK, move_values
from game.view import Position


@dataclass(frozen=True, slots=True)
class Advice:
    values: dict[str, float]  # average net result per unit bet, the best choice first

    @property
    def best(self) -> str:
        return next(iter(self.values))


def advise(position: Position, rules: Rules) -> Advice:
    values: dict[str, float] = {}
    if not position.moves:
        tens = position.unseen[-1] / sum(position.unseen)
        values = {Insurance.DECLINE: 0.0, Insurance.TAKE: (3 * tens - 1) / 2}
    else:
        values.update(move_values(position, rules).items())
        if rules.blackjacks and position.hands_held == 1 and sorted(position.hand) == [1, 10]:
            values[Move.STAY] = float(BLACKJACK_PAYS)
    return Advice(dict(sorted(values.items(), key=lambda item: -item[1])))


def imagine(rules: Rules, hand: Sequence[int], upcard: int, seen: Sequence[int] = ()) -> Position:
    """Build the position of a player with chips to spare, or say why it cannot arise."""
    cards = Hand([ALL_CARDS[value - 1] for value in hand], bet=CHIP)
    if len(hand) < 2:
        raise PositionError("A hand has at least two cards.")
    if cards.is_bust:
        raise PositionError(f"That hand is bust at {cards.total}, so there is nothing to decide.")
    out = [*hand, upcard, *seen]
    unseen = tuple(count * rules.decks - out.count(value) for value, count in enumerate(DECK, 1))
    for value, count in enumerate(unseen, 1):
        if count < 0:
            name = {1: "aces", 10: "ten-values"}.get(value, f"{value}s")
            raise PositionError(
                f"That takes {out.count(value)} {name}, "
                f"and a {rules.decks}-deck shoe has {out.count(value) + count}."
            )
    if not any(unseen):
        raise PositionError("No card is left to be the dealer's hole card.")
    player = Player(0, money=CHIP)
    player.hands = [cards]
    stopped = rules.stay_on_21 and cards.total == 21
    return Position(
        hand=tuple(hand),
        upcard=upcard,
        unseen=unseen,
        discards=count_values(ALL_CARDS[value - 1] for value in seen),
        moves=(Move.STAY,) if stopped else legal_moves(player, rules),
    )
