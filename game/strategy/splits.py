"""What a split is worth, resplits included.

The order of the cards does not change a hand's average, so all that one split hand needs to know
of the others is how many of their second cards paired and how many did not. A card that did not
pair is "any card, less a pairing one". That leaves a sum over a few shoes, which differ only in
how many of the pair's cards are out, and one hand is played at its best in each.
"""

from functools import cache
from math import comb

from game.legality import may_double_on
from game.strategy.dealer_odds import Counts
from game.strategy.hand_tree import HandTree, Odds, place_of


def split_value(odds: Odds, card: int, unseen: Counts, hands_held: int = 1) -> float:
    """Value all the hands that this pair becomes, resplitting for as long as that pays."""
    if sum(unseen) <= odds.reserved:  # the hands will be dealt from the refill
        unseen = tuple(map(sum, zip(unseen, odds.refill, strict=True)))

    @cache
    def after_pairs(pairs: int) -> tuple[float, float]:
        """One hand's worth, and the part that has not paired, times the chance of those pairs."""
        chance, shoe = 1.0, list(unseen)
        for _ in range(pairs):
            chance *= shoe[card - 1] / sum(shoe)
            shoe[card - 1] -= 1
            if not chance or sum(shoe) <= odds.reserved:
                return 0, 0
        parts = _one_hand(odds, card, tuple(shoe))
        paired = parts[card - 1] if sum(shoe) - 1 > odds.reserved else 0
        return chance * sum(parts), chance * (sum(parts) - paired)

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

    most = 0 if card == 1 else max(odds.rules.max_hands - hands_held - 1, 0)
    return max(worth(2, resplits) for resplits in range(most + 1))


def _one_hand(odds: Odds, card: int, unseen: Counts) -> list[float]:
    """What each second card adds to the worth of one split hand, which is not split again."""
    rules, tree, parts = odds.rules, HandTree(odds, (card,), unseen), []
    for value, copies in enumerate(unseen, 1):
        place = place_of([value])
        total = int(tree.totals[place])
        if card == 1 or (total == 21 and rules.stay_on_21):
            best = tree.stay[place]
        elif rules.double and rules.double_after_split and may_double_on(total, rules):
            best = max(tree.best[place], tree.double[place])
        else:
            best = tree.best[place]
        parts.append(copies / sum(unseen) * float(best))
    return parts
