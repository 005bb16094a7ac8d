"""Every badge, and what earns it.

None is for staking more, losing more or playing longer. So one that needs a double or a split
needs it to be the chart's move, too.
"""

from collections.abc import Callable
from typing import NamedTuple

from bot.casino.hooks import Deed, Title
from bot.casino.table.decisions import Decision
from game import Hand, Move
from game.cards.card import pack
from game.words import Phrase, phrase


class Showdown(NamedTuple):
    """How a player's round ended, and how they got there."""

    hands: list[Hand]
    dealer: Hand
    decisions: list[Decision]

    def rightly(self, move: Move, total: int | None = None, *, soft: bool = False) -> list[Hand]:
        """List the hands on which they made this move, as the chart would."""
        return [
            hand
            for made in self.decisions
            if made.by_the_book and made.choice == move
            if made.position.is_soft == soft and total in (None, made.position.total)
            for hand in self.hands
            if pack(hand.cards).startswith(made.cards)
        ]

    def split(self, value: int | None = None) -> list[Hand]:
        """List the hands that came of a pair, if the chart would have made every split."""
        splits = [made.by_the_book for made in self.decisions if made.choice == Move.SPLIT]
        is_right = splits and all(splits) and value in (None, self.hands[0].cards[0].value)
        return self.hands if is_right else []

    def of_at_least(self, cards: int) -> list[Hand]:
        return [hand for hand in self.hands if len(hand.cards) >= cards]

    def holds(self, *values: int) -> bool:
        return any(sorted(card.value for card in hand.cards) == [*values] for hand in self.hands)


class Badge(NamedTuple):
    """It is earned by whichever of its last three fields it has, or else comes with a title."""

    key: str  # stored, so it never changes
    mark: str  # on its medal
    name: Phrase
    how: Phrase
    shown_by: Callable[[Showdown], bool] | None = None
    right_moves: int = 0  # in a row
    deed: Deed | None = None


def _won(hands: list[Hand]) -> int:
    return sum(hand.winnings > 0 for hand in hands)


def _made_21(hands: list[Hand]) -> int:
    return sum(hand.total == 21 for hand in hands)


BY_THE_BOOK = Badge(
    "hundred-right",
    "100",
    phrase("By the book"),
    phrase("Make 100 right moves in a row."),
    right_moves=100,
)
FLAWLESS = Badge(
    "perfect-challenge",
    "✔",
    phrase("Flawless"),
    phrase("Get a perfect score in a daily challenge."),
    deed=Deed.PERFECT_CHALLENGE,
)
EVENT_WINNER = Badge(Title.EVENT, "★", phrase("Main event"), phrase("Win an event."))
SEASON_WINNER = Badge(Title.SEASON, "♛", phrase("Top of the table"), phrase("Win a season."))

FOR_SKILL = (
    Badge(
        "twenty-five-right",
        "25",
        phrase("Steady hand"),
        phrase("Make 25 right moves in a row."),
        right_moves=25,
    ),
    BY_THE_BOOK,
    Badge(
        "stayed-on-12",
        "12",
        phrase("Nerves of steel"),
        phrase("Stay on a hard 12 when that is right, and see the dealer bust."),
        lambda end: end.dealer.is_bust and bool(end.rightly(Move.STAY, 12)),
    ),
    Badge(
        "hit-soft-18",
        "A7",
        phrase("Never settle"),
        phrase("Hit a soft 18 when that is right, and win."),
        lambda end: _won(end.rightly(Move.HIT, 18, soft=True)) > 0,
    ),
    Badge(
        "soft-double",
        "x2",
        phrase("Soft touch"),
        phrase("Double a soft hand when that is right, and win."),
        lambda end: _won(end.rightly(Move.DOUBLE, soft=True)) > 0,
    ),
    Badge(
        "split-eights",
        "88",
        phrase("Crazy eights"),
        phrase("Split eights when that is right, and win two hands."),
        lambda end: _won(end.split(8)) >= 2,
    ),
    FLAWLESS,
    Badge("duel-won", "⚔", phrase("Duellist"), phrase("Win a duel."), deed=Deed.DUEL_WON),
    EVENT_WINNER,
    SEASON_WINNER,
)
FOR_RARE_MOMENTS = (
    Badge(
        "sixteen-to-21",
        "16",
        phrase("Great escape"),
        phrase("Hit a hard 16 when that is right, and make 21."),
        lambda end: _made_21(end.rightly(Move.HIT, 16)) > 0,
    ),
    Badge(
        "21-beats-20",
        "21",
        phrase("Photo finish"),
        phrase("Draw to 21, and beat the dealer's 20."),
        lambda end: end.dealer.total == 20 and _made_21(end.of_at_least(3)) > 0,
    ),
    Badge(
        "five-card-21",
        "5",
        phrase("High five"),
        phrase("Make 21 with five cards or more."),
        lambda end: _made_21(end.of_at_least(5)) > 0,
    ),
    Badge(
        "six-card-win",
        "6",
        phrase("The long way"),
        phrase("Win a hand of six cards or more."),
        lambda end: _won(end.of_at_least(6)) > 0,
    ),
    Badge(
        "six-seven-eight",
        "678",
        phrase("Staircase"),
        phrase("Make 21 with a 6, a 7 and an 8."),
        lambda end: end.holds(6, 7, 8),
    ),
    Badge(
        "three-sevens",
        "777",
        phrase("Lucky sevens"),
        phrase("Make 21 with three sevens."),
        lambda end: end.holds(7, 7, 7),
    ),
    Badge(
        "both-dealt-21",
        "=",
        phrase("Great minds"),
        phrase("Be dealt 21 when the dealer is too."),
        lambda end: end.dealer.is_natural and end.hands[0].is_natural,
    ),
    Badge(
        "ace-jack-of-spades",
        "♠",
        phrase("The original"),
        phrase("Be dealt the ace and the jack of spades."),
        lambda end: end.hands[0].is_natural and {*map(str, end.hands[0].cards)} == {"A♠", "J♠"},
    ),
    Badge(
        "split-aces",
        "A·A",
        phrase("Twin peaks"),
        phrase("Split aces when that is right, and make 21 twice."),
        lambda end: _made_21(end.split(1)) >= 2,
    ),
    Badge(
        "four-hands-won",
        "x4",
        phrase("Clean sweep"),
        phrase("Split into four hands when that is right, and win all four."),
        lambda end: _won(end.split()) >= 4,
    ),
)
BADGES = FOR_SKILL + FOR_RARE_MOMENTS
