"""The Hi-Lo drill: a few cards, then the running count, then the true count, through a shoe."""

from dataclasses import dataclass
from random import Random

from game.cards.card import ALL_CARDS, Card
from game.cards.shoe import Shoe
from game.errors import IllegalMoveError, SnapshotError
from game.money import CHIP
from game.rules import MAX_DECKS
from game.strategy.counting import hi_lo
from game.training.progress import PracticeShoe, Progress, Verdict
from game.words import Chips, Phrase, joined, phrase, plural

CHOICES = 5
FEWEST_CARDS, MOST_CARDS = 6, 12  # one more for each right answer in a row
HOW_TO_COUNT = phrase(
    "Count +1 for 2 to 6, 0 for 7 to 9, and -1 for a ten-value or an ace. The true count is the "
    "running count divided by the decks left, without its fraction."
)
# Few enough decks for the true count to move, and enough for the division to matter.
_DECKS = (2, 3, 4)
_HALF_DECK = len(ALL_CARDS) // 2


@dataclass(frozen=True, slots=True)
class CountQuestion:
    cards: tuple[Card, ...]  # none when the true count is the question
    before: int  # the running count without those cards
    half_decks_left: int
    prompt: Phrase
    choices: tuple[int, ...]  # in order, for buttons; any number may be given
    answer: int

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
        return CountQuestion(shown, before, halves, _prompt(shoe, before, halves), choices, answer)


def _deepest(shoe: PracticeShoe) -> int:
    return shoe.decks * len(ALL_CARDS) - _HALF_DECK


def _signed(count: int) -> Chips:
    """`Chips` is written as its reader writes numbers, which suits a count as well."""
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


def ask_count(progress: Progress, random: Random) -> CountQuestion:
    """Return the open question, starting a shoe if there is none."""
    if progress.shoe is None:
        progress.shoe = PracticeShoe(random.getrandbits(48), random.choice(_DECKS))
        progress.shoe.showing = _how_many(progress)
    progress.question += 1
    return CountQuestion.of(progress.shoe)


def _how_many(progress: Progress) -> int:
    return min(FEWEST_CARDS + progress.running_counts.streak, MOST_CARDS)


def answer_count(progress: Progress, number: int) -> Verdict:
    """Mark the open question. The count goes on from the right answer either way."""
    if (shoe := progress.shoe) is None:
        raise IllegalMoveError(phrase("That doesn't answer the question that is open now."))
    question = CountQuestion.of(shoe)
    right = number == question.answer
    if shoe.showing:
        progress.running_counts.add(right)
        shoe.counted, shoe.showing = shoe.counted + shoe.showing, 0
    else:
        progress.true_counts.add(right)
        shoe.showing = _how_many(progress)
        if shoe.counted + shoe.showing > _deepest(shoe):
            progress.shoe = None
    answer = _signed(question.answer)
    if right:
        return Verdict(True, phrase("Right: it is {count}.", count=answer))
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
