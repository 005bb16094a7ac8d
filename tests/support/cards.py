"""Stacked shoes, so that a test reads like the hand that it describes."""

from game import CHIP, CLASSIC, Blackjack, Card, Deck, Shoe

ALICE, BOB, CAROL = 1, 2, 3


def cards(text):
    """Read cards such as "A♠ 10♥". A bare rank is a spade."""
    return [Card.parse(name if name[-1] in "♠♥♦♣" else name + "♠") for name in text.split()]


def stacked(*hands, dealer, then=""):
    """A shoe that deals these two-card hands in seat order, then the draws, then two decks.

    Give the dealer one card where there is no hole card.
    """
    held = [cards(hand) for hand in [*hands, dealer]]
    first, second = [hand[0] for hand in held], [card for hand in held for card in hand[1:]]
    return Shoe([*first, *second, *cards(then), *Deck(), *Deck()])


def dealt(*hands, dealer, then="", rules=CLASSIC, bet=100, money=1000):
    game = Blackjack(rules, shoe=stacked(*hands, dealer=dealer, then=then))
    for seat in range(1, len(hands) + 1):
        game.join(seat, money * CHIP)
        game.bet(seat, bet * CHIP)
    game.deal()
    return game


def chips(game, seat=ALICE):
    return game.player(seat).money / CHIP


def decks(count, less):
    """To deal from, where advice must be that of a full shoe."""
    left = [*Deck()] * count
    for card in cards(less):
        left.remove(card)
    return " ".join(map(str, left))
