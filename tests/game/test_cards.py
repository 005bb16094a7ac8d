from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import (
    ArrayCardContainer,
    Card,
    CardContainer,
    Deck,
    Hand,
    List,
    ListCardContainer,
    Rank,
    Shoe,
    Suit,
)
from game.cards.shuffle import KeyedRandom
from tests.support.cards import cards

SEED = bytes(range(32))


@pytest.fixture(params=[ArrayCardContainer, ListCardContainer])
def container(request):
    return request.param()


def test_a_card_has_a_value_and_an_ace_another():
    ace, king = Card(Suit.SPADES, Rank.ACE), Card.parse("kh")
    assert (ace.value, ace.other_value, king.value, king.other_value) == (1, 11, 10, None)
    assert (str(ace), str(king)) == ("A♠", "K♥")
    with pytest.raises(ValueError, match="not a card"):
        Card.parse("1♠")


@pytest.mark.parametrize(
    ("held", "total", "soft"),
    [("A A A 6", 19, True), ("A A 10", 12, False), ("A K", 21, True), ("K Q 2", 22, False)],
)
def test_an_ace_is_eleven_where_that_fits(held, total, soft):
    hand = Hand(cards(held))
    assert (hand.total, hand.is_soft, hand.is_bust) == (total, soft, total > 21)


def test_a_deck_empties_into_a_shoe():
    deck, shoe = Deck(), Shoe()
    deck.empty_into(shoe)
    assert (len(deck), len(shoe), len(set(shoe))) == (0, 52, 52)


def test_the_container_is_abstract():
    with pytest.raises(TypeError):
        CardContainer()


def test_a_container_is_a_pile(container):
    container.add(cards("3 4"))
    container.add(cards("A 2"))
    assert list(container) == cards("A 2 3 4")
    assert [container.draw() for _ in range(4)] == cards("A 2 3 4")
    with pytest.raises(IndexError):
        container.draw()
    container.add(cards("K"))
    assert (len(container), container.draw()) == (1, *cards("K"))


def test_a_container_shuffles_uniformly(container):
    below, orders = KeyedRandom(SEED).below, Counter()
    for _ in range(12_000):
        container.add(cards("A 2 3 4"))
        container.shuffle(below)
        orders[tuple(container.draw() for _ in range(4))] += 1
    chi_squared = sum((seen - 500) ** 2 / 500 for seen in orders.values())
    assert len(orders) == 24
    assert chi_squared < 49.7  # the 99.9th percentile for 23 degrees of freedom


def test_random_numbers_have_no_modulo_bias():
    # Without rejection, the lowest third of this range would come half of the time.
    random, limit = KeyedRandom(SEED), 3 << 30
    low = sum(random.below(limit) < limit // 3 for _ in range(6_000))
    assert 1_850 < low < 2_150


def test_a_shoe_asks_for_a_shuffle_once_past_its_cut(container):
    shoe = Shoe(Deck(), container)
    shoe.shuffle(SEED)
    while not shoe.needs_shuffle:
        shoe.draw()
    assert 52 - len(shoe) == int(shoe.cut * 52) + 1


def test_cuts_spread_from_half_to_three_quarters():
    shoe, cuts = Shoe(cards("A 2")), []
    for number in range(500):
        shoe.shuffle(number.to_bytes(32))
        cuts.append(shoe.cut)
    assert 0.5 <= min(cuts) < 0.51
    assert 0.74 < max(cuts) <= 0.75


def test_an_empty_shoe_takes_back_its_discards_but_no_card_on_the_table(container):
    shoe = Shoe(cards("A 2 3 4 5"), container)
    for _ in range(3):
        shoe.draw()
    shoe.end_round()
    drawn = [shoe.draw() for _ in range(5)]
    assert drawn[:2] == cards("4 5")
    assert set(drawn[2:]) == set(cards("A 2 3"))
    assert len(shoe) == 0
    shoe.draw()
    assert len(shoe) == 51  # only now, with no discards, a new deck


@given(st.lists(st.tuples(st.sampled_from(["insert", "remove", "replace"]), st.integers(0, 9))))
def test_the_linked_list_agrees_with_a_python_list(steps):
    linked, model = List(range(3)), [0, 1, 2]
    for step, number in steps:
        place, cursor = min(number, len(model)), iter(linked)
        assert [next(cursor) for _ in range(place)] == model[:place]
        if step == "insert":
            cursor.insert(number, -number)
            model[place:place] = [number, -number]
        elif place == len(model):
            with pytest.raises(IndexError):
                cursor.remove() if step == "remove" else cursor.replace(number)
        elif step == "remove":
            assert cursor.remove() == model.pop(place)
        else:
            cursor.replace(number)
            model[place] = number
        assert (list(linked), len(linked)) == (model, len(model))


def test_an_iterator_whose_place_was_removed_cannot_corrupt_the_list():
    linked = List("abc")
    stale = iter(linked)
    next(stale)
    iter(linked).remove()
    for misuse in (stale.remove, stale.__next__, lambda: stale.insert("x")):
        with pytest.raises(RuntimeError):
            misuse()
    assert list(linked) == ["b", "c"]


def test_a_shoe_gives_back_the_very_cards_that_it_was_given():
    mine = [replace(card) for card in Deck()]
    shoe = Shoe(mine)
    shoe.draw()
    shoe.end_round()
    assert shoe.discards[0] is shoe.rounds[0][0] is mine[0]
