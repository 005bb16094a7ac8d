import pytest

from game import CHIP, Blackjack, Deck, Shoe


def first_cards(seed):
    game = Blackjack(seed=seed)
    game.join(1, 10 * CHIP)
    game.bet(1, CHIP)
    game.deal()
    return " ".join(str(card) for card in [*game.player(1).hand.cards, *game.dealer.hand.cards])


@pytest.mark.parametrize(
    ("seed", "dealt"),
    [
        (0, "6♦ 5♠ 4♦ 10♦"),
        (7, "6♦ 5♣ 5♣ 6♣"),
        ("7", "6♦ 5♣ 5♣ 6♣"),
        ("trèfle", "J♠ 10♦ 3♣ 5♦"),
        ("", "A♠ 9♠ 10♥ 3♣"),
    ],
)
def test_a_number_or_text_deals_the_same_cards_in_every_release(seed, dealt):
    assert first_cards(seed) == dealt


def test_a_shoe_takes_the_same_seeds():
    shoes = [Shoe(Deck()) for _ in range(3)]
    for shoe, seed in zip(shoes, [7, "7", 8], strict=True):
        shoe.shuffle(seed)
    assert list(shoes[0]) == list(shoes[1]) != list(shoes[2])


@pytest.mark.parametrize(
    ("seed", "error", "why"),
    [(1.5, TypeError, "text or bytes, not float"), (b"", ValueError, "32 bytes, not 0")],
)
def test_another_seed_is_refused(seed, error, why):
    with pytest.raises(error, match=why):
        Blackjack(seed=seed)
