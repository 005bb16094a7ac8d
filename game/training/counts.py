"""The Hi-Lo drill: a few cards, then the running count, then the true count, through a shoe."""

from dataclasses import dataclass
from random import Random

from game.cards.card import ALL_CARDS, Card
from game.cards.shoe import Shoe
from game.errors import IllegalMoveError, SnapshotError
from game.money import CHIP
from game.rules import MAX_DECKS
from game.strategy.counting import hi_lo
from game.training.record import PracticeShoe, TrainingRecord, Verdict
from game.words import Chips, Phrase, joined, phrase, plural

CHOICES = 5
FEWEST_CARDS, MOST_CARDS = 6, 12  # one more for each right answer in a row
HOW_TO_COUNT = phrase(
    "Count +1 for 2 to 6, 0 for 7 to 9, and -1 for a ten-value or an ace. The true count is the "
    "running count divided by the decks left, without its fraction."
)
# Unless the learner chooses: few enough decks for the true count to move, and enough to divide by.
_DECKS = (2, 3, 4)
_HALF_DECK = len(ALL_CARDS) // 2


@dataclass(frozen=True, slots=True)
class CountQuestion:
    cards: tuple[Card, ...]  # none when the true count is the question
    before: int  # the running count without those cards
    decks: int  # in the whole shoe
    half_decks_left: int
    prompt: Phrase
    choices: tuple[int, ...]  # in order, for buttons; any number may be given
    answer: int

    @property
    def rounded_down(self) -> int:
        """The answer for those who floor a true count, which is as usual as truncating it."""
        return self.answer if self.cards else 2 * self.before // self.half_decks_left

    @staticmethod
    def of(shoe: PracticeShoe) -> "CountQuestion":
        end = shoe.counted + shoe.showing
        if shoe.decks > MAX_DECKS or not 0 <= shoe.counted <= end <= _deepest(shoe):
            raise SnapshotError("It is damaged: its count is not within its shoe.")
        order = Shoe(ALL_CARDS * shoe.decks)
        order.shuffle(shoe.seed)
        cards = list(order)
        before = sum(hi_lo(card.value) for card in cards[: shoe.counted])
        shown, halves = tuple(cards[shoe.counted : end]), round((len(cards) - end) / _HALF_DECK)
        if shown:
            answer = before + sum(hi_lo(card.value) for card in shown)
        else:
            answer = int(2 * before / halves)
        # The same question always offers the same choices, with the answer anywhere among them.
        lowest = answer - Random(f"{shoe.seed} {shoe.counted} {end}").randrange(CHOICES)
        choices = tuple(range(lowest, lowest + CHOICES))
        prompt = _prompt(shoe, before, halves)
        return CountQuestion(shown, before, shoe.decks, halves, prompt, choices, answer)


def _deepest(shoe: PracticeShoe) -> int:
    return shoe.decks * len(ALL_CARDS) - _HALF_DECK


def _signed(count: int) -> Chips:
    """Write a count with its sign. `Chips` does so in each reader's own way."""
    return Chips(count * CHIP, signed=True)


def _decks(halves: int) -> Chips:
    return Chips(halves * CHIP // 2)


def _prompt(shoe: PracticeShoe, before: int, halves: int) -> Phrase:
    if not shoe.showing:
        return plural(
            "The running count is {running}, with about {count} deck left. What is the true count?",
            "The running count is {running}, with about {count} decks left. "
            "What is the true count?",
            _decks(halves),
            running=_signed(before),
        )
    if not shoe.counted:
        return phrase("A fresh shoe starts at 0. What is the running count after these cards?")
    return phrase(
        "The running count was {running}. What is it after these cards?", running=_signed(before)
    )


def ask_count(record: TrainingRecord, random: Random, decks: int | None = None) -> CountQuestion:
    """Return the open question. Start a shoe if there is none, or none with the decks wanted."""
    if record.shoe is None or decks not in (None, record.shoe.decks):
        record.shoe = PracticeShoe(random.getrandbits(48), decks or random.choice(_DECKS))
        record.shoe.showing = _how_many(record)
    record.question += 1
    return CountQuestion.of(record.shoe)


def _how_many(record: TrainingRecord) -> int:
    return min(FEWEST_CARDS + record.running_counts.streak, MOST_CARDS)


def answer_count(record: TrainingRecord, number: int) -> Verdict:
    """Mark the open question. The count goes on from the right answer either way."""
    if (shoe := record.shoe) is None:
        raise IllegalMoveError(phrase("That doesn't answer the question that is open now."))
    question = CountQuestion.of(shoe)
    right = number in (question.answer, question.rounded_down)
    if shoe.showing:
        record.running_counts.add(right)
        shoe.counted, shoe.showing = shoe.counted + shoe.showing, 0
    else:
        record.true_counts.add(right)
        shoe.showing = _how_many(record)
        if shoe.counted + shoe.showing > _deepest(shoe):
            record.shoe = None
    answer = _signed(question.answer)
    if number == question.answer:
        return Verdict(True, phrase("Right: it is {count}.", count=answer))
    if right:
        either = phrase(
            "Right: it is {floored} if you round down, or {count} if you drop the fraction.",
            floored=_signed(number),
            count=answer,
        )
        return Verdict(True, either)
    correction = phrase("Not quite: it is {count}.", count=answer)
    return Verdict(False, joined(correction, _working(question)))


def _working(question: CountQuestion) -> Phrase:
    if not question.cards:
        return phrase(
            "Divide {running} by {decks}, and drop any fraction.",
            running=_signed(question.before),
            decks=_decks(question.half_decks_left),
        )
    tags = [hi_lo(card.value) for card in question.cards]
    return phrase(
        "From {running}, the low cards add {low} and the high cards take away {high}.",
        running=_signed(question.before),
        low=tags.count(1),
        high=tags.count(-1),
    )
