"""What a split is worth, resplits included.

The order of the cards does not change a hand's average, so all that one split hand needs to know
of the others is how many of their second cards paired and how many did not. A card that did not
pair is "any card, less a pairing one". That leaves a sum over a few shoes, which differ only in
how many of the pair's cards are out, and one hand is played at its best in each.
"""

from collections.abc import Iterator
from functools import cache
from math import comb

from game.cards.hand import best_total
from game.legality import may_double_on
from game.strategy.hand_tree import EmptyShoe, HandTree, Odds, place_of
from game.strategy.positions import Counts

# A second card's chance, then the worth of staying, of hitting or staying, and of doubling.
_Second = tuple[float, float, float, float]


def split_value(odds: Odds, card: int, unseen: Counts, hands_held: int = 1) -> float:
    """Value all the hands that this pair becomes, resplitting for as long as that pays."""

    @cache
    def after_pairs(pairs: int) -> tuple[float, float]:
        """One hand's worth, and the part that has not paired, times the chance of those pairs."""
        chance, shoe = 1.0, list(unseen)
        for _ in range(pairs):
            chance *= shoe[card - 1] / sum(shoe)
            if not chance:
                return 0, 0
            shoe[card - 1] -= 1
        parts = _one_hand(odds, card, tuple(shoe))
        return chance * sum(parts), chance * (sum(parts) - parts[card - 1])

    def hand(pairs: int, others: int, *, unpaired: bool) -> float:
        return sum(
            (-1 if more % 2 else 1) * comb(others, more) * after_pairs(pairs + more)[unpaired]
            for more in range(others + 1)
        )

    def worth(waiting: int, resplits: int, pairs: int = 0, others: int = 0) -> float:
        """Value the hands that are `waiting` for a second card."""
        if not waiting:
            return 0
        if not resplits:
            return waiting * hand(pairs, others, unpaired=False)
        return (
            hand(pairs, others, unpaired=True)
            + worth(waiting - 1, resplits, pairs, others + 1)
            + worth(waiting + 1, resplits - 1, pairs + 1, others)
        )

    # A refill does make order matter, so count only the resplits that the shoe has cards for.
    most = min(odds.rules.max_hands - hands_held, (sum(unseen) - odds.reserved) // 2) - 1
    most = 0 if card == 1 else max(most, 0)
    return max(worth(2, resplits) for resplits in range(most + 1))


def _one_hand(odds: Odds, card: int, unseen: Counts) -> list[float]:
    """What each second card adds to the worth of one split hand, which is not split again."""
    rules, parts = odds.rules, []
    seconds = _from_the_shoe if sum(unseen) > odds.reserved else _from_the_refill
    for value, (chance, stay, best, double) in enumerate(seconds(odds, card, unseen), 1):
        total = best_total(card + value, 1 in (card, value))
        if card == 1 or (total == 21 and rules.stay_on_21):
            parts.append(chance * stay)
        elif rules.double and rules.double_after_split and may_double_on(total, rules):
            parts.append(chance * max(best, double))
        else:
            parts.append(chance * best)
    return parts


def _from_the_shoe(odds: Odds, card: int, unseen: Counts) -> Iterator[_Second]:
    tree = HandTree(odds, (card,), unseen)
    for value, copies in enumerate(unseen, 1):
        at = place_of([value])
        yield copies / sum(unseen), tree.stay.item(at), tree.best.item(at), tree.double.item(at)


def _from_the_refill(odds: Odds, card: int, unseen: Counts) -> Iterator[_Second]:
    empty = EmptyShoe(odds, unseen)
    for value, copies in enumerate(odds.refill, 1):
        hand = card + value, 1 in (card, value)
        yield copies / sum(odds.refill), empty.stay(*hand), empty.best(*hand), empty.double(*hand)
