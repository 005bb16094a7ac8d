"""The move drill: two cards against an upcard, marked by the table's chart."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from random import Random

from game.cards.card import ALL_CARDS, Card, pack, unpack
from game.errors import IllegalMoveError
from game.explain import LABELS
from game.money import CHIP
from game.rules import Move, Rules
from game.strategy.chart import Chart, costs
from game.strategy.coach import TOO_CLOSE
from game.strategy.odds import UPCARDS
from game.strategy.positions import imagine
from game.strategy.situation import Situation
from game.training.record import OpenHand, TrainingRecord, Verdict
from game.view import Position
from game.words import Chips, Phrase, joined, phrase, plural

_WEAK_SHARE = 0.5  # of the questions, once the learner has missed any
_OBVIOUS_WEIGHT = 0.2


@dataclass(frozen=True, slots=True)
class MoveQuestion:
    rules: Rules
    cards: tuple[Card, ...]
    upcard: Card
    position: Position  # `position.moves` are the answers to offer

    @staticmethod
    def of(hand: OpenHand) -> "MoveQuestion":
        *cards, upcard = unpack(hand.cards)
        position = imagine(hand.rules, [card.value for card in cards], upcard.value)
        return MoveQuestion(hand.rules, tuple(cards), upcard, position)

    @property
    def situation(self) -> Situation:
        return Situation.of(self.position)

    @property
    def prompt(self) -> Phrase:
        return phrase("You have {situation}. What is the best move?", situation=self.situation.name)


def ask_move(record: TrainingRecord, rules: Rules, random: Random) -> MoveQuestion:
    """Set a new hand, in place of any that is open."""
    hands = _hands(rules)
    weights = {each: _interest(each) for each in hands if each.key != record.last_key}
    weak = {each: float(record.owed[each.key]) for each in weights if each.key in record.owed}
    if weak and random.random() < _WEAK_SHARE:
        weights = weak
    (situation,) = random.choices(list(weights), list(weights.values()))
    cards: list[Card] = []
    for value in (*random.choice(hands[situation]), situation.upcard):
        cards.append(random.choice([c for c in ALL_CARDS if c.value == value and c not in cards]))
    record.hand, record.last_key = OpenHand(rules, pack(cards)), situation.key
    record.question += 1
    return MoveQuestion.of(record.hand)


@lru_cache(maxsize=32)
def _hands(rules: Rules) -> dict[Situation, list[tuple[int, ...]]]:
    """Every situation that two cards can make, with the values that make it."""
    hands = defaultdict(list)
    for hand in product(range(1, 11), repeat=2):
        if (position := imagine(rules, hand, UPCARDS[0])).total < 21:
            for upcard in UPCARDS:
                hands[Situation.of(position)._replace(upcard=upcard)].append(position.hand)
    return dict(hands)


def _interest(situation: Situation) -> float:
    obvious = situation.kind == "hard" and not 9 <= situation.number <= 17
    return _OBVIOUS_WEIGHT if obvious else 1


def answer_move(record: TrainingRecord, chart: Chart, move: Move) -> Verdict:
    """Mark the open hand. `chart` is the one for `record.hand.rules`."""
    question = record.hand and MoveQuestion.of(record.hand)
    if not question or move not in question.position.moves:
        raise IllegalMoveError(phrase("That doesn't answer the question that is open now."))
    cost_of = costs(chart, question.position)
    best, situation, right = next(iter(cost_of)), question.situation, cost_of[move] < TOO_CLOSE
    record.hand = None
    record.moves.add(right)
    (record.note_right if right else record.note_miss)(situation)

    values = {"situation": situation.name, "best": LABELS[best], "chosen": LABELS[move]}
    if move == best:
        return Verdict(True, phrase("Right: with {situation}, the move is {best}.", **values))
    if right:
        close = phrase(
            "Right: with {situation} the chart says {best}, but {chosen} is too close to matter.",
            **values,
        )
        return Verdict(True, close)
    cost = plural(
        "{chosen} costs {count} chip more on a bet of 100, on average.",
        "{chosen} costs {count} chips more on a bet of 100, on average.",
        Chips(round(cost_of[move] * 100 * CHIP)),
        chosen=LABELS[move],
    )
    correction = phrase("Not quite: with {situation}, the move is {best}.", **values)
    return Verdict(False, joined(correction, _why(question, best, move), cost))


def _why(question: MoveQuestion, best: Move, chosen: Move) -> Phrase:
    rules, position = question.rules, question.position
    if best is Move.SURRENDER:
        return phrase("Played out, this hand loses more than surrendering gives up.")
    if best is Move.SPLIT:
        return phrase("Two hands that start from one of these cards do better than the pair does.")
    if best is Move.DOUBLE:
        return phrase("One more card wins often enough here to be worth twice the bet.")
    if chosen is Move.SURRENDER:
        return phrase("This hand does better played out than given up.")
    if chosen in (Move.DOUBLE, Move.SPLIT):
        if rules.blackjacks and not rules.hole_card and position.upcard in (1, 10):
            return phrase("The dealer may yet make a blackjack, and take the extra bet too.")
        if chosen is Move.SPLIT:
            return phrase("A split puts up a second bet for two hands that do worse than this one.")
        if best is Move.HIT:
            return phrase(
                "A double takes just one card, which doesn't win enough for twice the bet."
            )
    if best is Move.HIT:
        if position.is_soft or position.total <= 11:
            return phrase("One more card can't bust this hand, and may well improve it.")
        return phrase("Staying wins only if the dealer busts, which is too rare from this card.")
    if position.total < 17:
        return phrase("A card would bust you too often, so leave that risk to the dealer.")
    return phrase("Another card would do this total more harm than good.")
