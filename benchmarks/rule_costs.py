"""Check that the engine and `edge` agree on the rules that no outside figure covers.

Each round comes from a fresh shoe, as `edge` assumes, and is played on the same cards with the
rule and without it. Most luck then cancels, and a cost of a tenth of a point shows clearly.
"""

import argparse
import math
import random
import statistics
import sys
from dataclasses import replace
from functools import partial

from game import CHIP, EUROPEAN, VEGAS, Blackjack, Deck, Phase, Shoe, edge
from game.strategy.chart import basic_move, chart_for

BASE = replace(VEGAS, decks=6)
VARIANTS = {
    "no hole card": replace(BASE, hole_card=False),
    "double on 9 to 11": replace(BASE, double_on="9-11"),
    "double on 10 and 11": replace(BASE, double_on="10-11"),
    "European": replace(EUROPEAN, decks=6),
}
STANDARD_ERRORS = 3
CHART_POINTS = 0.005  # `edge` plays each hand by its cards, and the chart only by its total
CARDS_A_ROUND = 40


class Table:
    """One seat that plays the chart, dealt the cards that it is given."""

    def __init__(self, rules):
        self.game, self.chart = Blackjack(rules, shoe=Shoe()), chart_for(rules)
        self.player = self.game.join(1, 10**9 * CHIP)
        self.legal = partial(self.game.legal_moves, 1)

    def play(self, cards):
        """The fourth card is the dealer's second, whenever the rules have it dealt."""
        game, player = self.game, self.player
        game.dealer.shoe, game.dealer.shuffle_due = LateCard(cards, game), False
        game.bet(1, CHIP)
        game.deal()
        if game.phase is Phase.INSURANCE:
            game.insure(1, False)
        while player.net is None:
            game.play(1, basic_move(self.chart, player.hand, game.dealer.upcard.value, self.legal))
        return player.net / CHIP


class LateCard(Shoe):
    """Keeps the fourth card back for a dealer with no hole card. Any order is equally likely."""

    def __init__(self, cards, game):
        self._game, self._late = game, [] if game.rules.hole_card else [cards[3]]
        super().__init__(cards[:3] + cards[4:] if self._late else cards)

    def draw(self):
        if self._late and self._game.phase is Phase.FINISHED:
            return self._late.pop()
        return super().draw()


def check(name, results, exact):
    mean = 100 * statistics.fmean(results)
    error = 100 * statistics.pstdev(results) / math.sqrt(len(results))
    allowed = STANDARD_ERRORS * error + CHART_POINTS
    print(f"{name}: exact {100 * exact:+.3f}, played {mean:+.3f} ± {error:.3f} points", flush=True)
    return abs(mean - 100 * exact) <= allowed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400_000)
    rounds, shuffler, shoe = parser.parse_args().rounds, random.Random(1), [*Deck()] * BASE.decks
    tables = {name: Table(rules) for name, rules in {"Vegas": BASE, **VARIANTS}.items()}
    results = {name: [] for name in tables}
    for _ in range(rounds):
        cards = shuffler.sample(shoe, CARDS_A_ROUND)
        for name, table in tables.items():
            results[name].append(table.play(cards))

    base = edge(BASE)
    agreed = []
    for name, rules in VARIANTS.items():
        changes = [
            ours - theirs for ours, theirs in zip(results[name], results["Vegas"], strict=True)
        ]
        agreed.append(check(f"{name}, against Vegas", changes, edge(rules) - base))
    return int(not all(agreed))


if __name__ == "__main__":
    sys.exit(main())
