from game import VEGAS, Card, Deck, Hand, List, ListCardContainer, Move, Player
from tests.support.cards import ALICE, cards, dealt


def test_cards_and_their_holders_print_what_they_hold():
    things = [Card.parse("AS"), Hand(cards("A 6♥")), Hand(), List(cards("2 3")), Deck()]
    assert list(map(repr, [*things, ListCardContainer(), Player(2, 750)])) == [
        "<Card A♠>",
        "<Hand A♠ 6♥ (soft 17)>",
        "<Hand, empty>",
        "List([<Card 2♠>, <Card 3♠>])",
        "<Deck of 52>",
        "<ListCardContainer of 0>",
        "<Player 2, chips 7.5>",
    ]


def test_a_round_prints_without_its_secrets():
    game = dealt("8 8♥", dealer="10 7", then="2 3", rules=VEGAS)
    game.play(ALICE, Move.SPLIT)
    assert list(map(str, [game, game.player(ALICE), game.dealer, game.dealer.shoe])) == [
        "<Blackjack, Vegas rules, playing, 1 seated>",
        "<Player 1, chips 800, bet 100, 8♠ 2♠, 8♥ 3♠>",
        "<Dealer, showing 10♠>",
        "<Shoe, 104 left, 6 dealt>",
    ]
    game.close()
    assert str(game.dealer) == "<Dealer, 10♠ 7♠>"
