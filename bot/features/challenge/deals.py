"""Ten hands, each with a shoe of its own, and what every choice in them gives up.

A shoe's order is fixed, so a hand has few positions. The coach values them all once, and from then
on anyone's play is marked by looking it up.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from game import CHIP, Blackjack, Move, Rules
from game.cards.card import ALL_CARDS, pack
from game.cards.shoe import Shoe
from game.cards.shuffle import KeyedRandom, fisher_yates, seed_bytes
from game.rules import Insurance
from game.strategy.chart import Chart, costs
from game.strategy.coach import TOO_CLOSE, advise
from game.strategy.situation import Situation
from game.view import Position

HANDS = 10
POINTS = 100  # for a hand. Giving up a hundredth of the bet costs one.
PERFECT = HANDS * POINTS
PURSE = 1_000 * CHIP  # so that no move is ever too dear

# By how much of the bet the best first move beats the next best.
_EASY, _FAIR, _CLOSE = (0.12, 0.35), (0.04, 0.12), (2 * TOO_CLOSE, 0.04)
_MARGINS = 3 * [_EASY] + 4 * [_FAIR] + 3 * [_CLOSE]
_KINDS = 5 * ["hard"] + 3 * ["soft"] + 2 * ["pair"]
_TOTALS = {"hard": range(9, 18), "soft": range(13, 20), "pair": range(4, 19)}  # worth a thought
_ENOUGH = 12  # of each kind, to choose among
_PLAYER = 1


@dataclass(frozen=True, slots=True)
class Problem:
    """One hand, worked out."""

    seed: str  # of its shoe
    worth: int  # on average with best play, in hundredths of the bet
    costs: dict[str, dict[str, int]]  # by position, the points that each choice loses, best first


@dataclass(frozen=True, slots=True)
class Deal:
    rules: Rules
    problems: list[Problem]


@dataclass(frozen=True, slots=True)
class Mistake:
    situation: str  # a `Situation`'s key
    chosen: str
    better: str
    points: int


@dataclass(frozen=True, slots=True)
class Marked:
    """One hand, as someone played it. Amounts are in hundredths of the bet."""

    opening: str  # a `Situation`'s key
    cards: list[str]  # packed, for each hand that it was split into
    net: int
    luck: int
    mistakes: list[Mistake]

    @property
    def points_lost(self) -> int:
        return sum(each.points for each in self.mistakes)


def score(hands: Iterable[Marked]) -> int:
    return sum(POINTS - hand.points_lost for hand in hands)


def shoe_of(seed: str, rules: Rules) -> Shoe:
    shoe = Shoe(ALL_CARDS * rules.decks)
    shoe.shuffle(bytes.fromhex(seed))
    return shoe


def _dealt(shoe: Shoe, rules: Rules, choices: Iterable[str] = ()) -> Blackjack:
    game = Blackjack(rules, shoe=Shoe(shoe))
    game.join(_PLAYER, PURSE)
    game.bet(_PLAYER, CHIP)
    game.deal()
    for choice in choices:
        _choose(game, choice)
    return game


def _choose(game: Blackjack, choice: str) -> None:
    if choice in list(Insurance):
        game.insure(_PLAYER, choice == Insurance.TAKE)
    else:
        game.play(_PLAYER, Move(choice))


def _every_line(seed: str, rules: Rules) -> Iterator[Blackjack]:
    """Yield the game at each point that some way of playing the hand reaches."""
    shoe, seen = shoe_of(seed, rules), set()
    lines: list[tuple[str, ...]] = [()]
    for line in lines:
        yield (game := _dealt(shoe, rules, line))
        if game.phase.in_round:
            position = game.position(_PLAYER)
            to_play = tuple(pack(h.cards) for h in game.player(_PLAYER).hands if not h.done)
            if (position, to_play) not in seen:
                seen.add((position, to_play))
                lines += [(*line, choice) for choice in position.moves or Insurance]


def _key(position: Position) -> str:
    """Within one shoe, the number of unseen cards says which they are."""
    counts = sum(position.unseen), position.hands_held, len(position.moves)
    return " ".join(map(str, (*position.hand, *counts)))


class _Candidate(NamedTuple):
    seed: str
    situation: Situation
    margin: float


def _candidates(rules: Rules, chart: Chart) -> dict[str, list[_Candidate]]:
    """Shuffle until there are enough different openings of each kind."""
    found: dict[str, list[_Candidate]] = {kind: [] for kind in _TOTALS}
    while any(len({each.situation for each in kind}) < _ENOUGH for kind in found.values()):
        seed = seed_bytes(None).hex()
        game = _dealt(shoe_of(seed, rules), rules)
        hand = game.player(_PLAYER).hand
        kind = "pair" if hand.is_pair else "soft" if hand.is_soft else "hard"
        if hand.total not in _TOTALS[kind] or game.dealer.hand.is_natural:
            continue
        if not game.legal_moves(_PLAYER):
            _choose(game, Insurance.DECLINE)
        position = game.position(_PLAYER)
        margin = list(costs(chart, position).values())[1]
        found[kind].append(_Candidate(seed, Situation.of(position), margin))
    return found


def choose_seeds(rules: Rules, chart: Chart) -> list[str]:
    """Pick ten shoes, from an easy first decision to a close one. Each seed is random."""
    candidates, kinds = _candidates(rules, chart), list(_KINDS)
    fisher_yates(kinds, KeyedRandom(seed_bytes(None)).below)
    chosen: dict[Situation, str] = {}
    for kind, (least, most) in zip(kinds, _MARGINS, strict=True):
        nearest = sorted(candidates[kind], key=lambda c: max(least - c.margin, c.margin - most, 0))
        usable = (c for c in nearest if c.situation not in chosen and _is_safe(c.seed, rules))
        if (pick := next(usable, None)) is None:
            return choose_seeds(rules, chart)
        chosen[pick.situation] = pick.seed
    return list(chosen.values())


def _is_safe(seed: str, rules: Rules) -> bool:
    """With no hole card, whether the dealer gets a blackjack depends on what the player draws."""
    return rules.hole_card or not any(g.dealer.hand.is_natural for g in _every_line(seed, rules))


def work_out(seed: str, rules: Rules) -> Problem:
    """Value every position of one hand. This is for the coach's process."""
    met = (game.position(_PLAYER) for game in _every_line(seed, rules) if game.phase.in_round)
    advice = {position: advise(position, rules) for position in dict.fromkeys(met)}
    opening = next(told for position, told in advice.items() if position.moves)
    lost = {
        _key(position): {str(choice): _points(told.cost(choice)) for choice in told.values}
        for position, told in advice.items()
    }
    return Problem(seed, round(opening.values[opening.best] * CHIP), lost)


def _points(cost: float) -> int:
    return 0 if cost < TOO_CLOSE else max(round(cost * POINTS), 1)


def mark(problem: Problem, rules: Rules, choices: Iterable[str]) -> Marked:
    """Play the hand again as someone did. If they left it unfinished, it stays from there."""
    game, to_make = _dealt(shoe_of(problem.seed, rules), rules), iter(choices)
    opening, mistakes = "", []
    while game.phase.in_round:
        position = game.position(_PLAYER)
        choice = next(to_make, Move.STAY if position.moves else Insurance.DECLINE)
        situation, lost = Situation.of(position).key, problem.costs[_key(position)]
        if position.moves and not opening:
            opening = situation
        if lost[choice]:
            mistakes.append(Mistake(situation, str(choice), next(iter(lost)), lost[choice]))
        _choose(game, choice)
    (result,) = game.results()
    expected = problem.worth - sum(each.points for each in mistakes) * CHIP // POINTS
    cards = [hand.cards for hand in result.hands]
    return Marked(opening, cards, result.net, result.net - expected, mistakes)
