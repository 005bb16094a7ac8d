import io
from dataclasses import replace

import pytest
from PIL import Image

from bot.casino.table.quick_bets import quick_amounts
from bot.render.picture import table as picture
from bot.render.picture.lettering import legible_name
from bot.render.picture.sketching import sketch_table
from bot.render.table_text import alt_text, table_text
from game import CHIP, CLASSIC
from game.cards.card import pack
from tests.support.cards import cards
from tests.support.scenes import frame_of, fullest, gallery, table_of

GALLERY = gallery()


def draw_table(scene, closed):
    return picture.draw_table(sketch_table(scene, closed))


@pytest.mark.parametrize("name", GALLERY)
def test_every_phase_fits_discords_limits_and_ours(name):
    frame = frame_of(GALLERY[name])
    data = draw_table(frame.scene, frame.closed)
    assert len(data) <= 80_000
    assert Image.open(io.BytesIO(data)).format == "JPEG"
    assert len(table_text(frame).title + table_text(frame).body) <= 4000
    assert 0 < len(alt_text(frame.scene)) <= 1024


def test_the_longest_table_shortens_its_amounts_and_keeps_every_hand():
    table = fullest(100_000_000_000)
    table.last_round = [
        replace(result, insurance=result.bet // 2, withheld=result.bet)
        for result in table.last_round
    ]
    for result in table.last_round:
        for hand in result.hands:
            hand.cards += pack(cards("A " * 11))
    text = table_text(frame_of(table))
    assert len(text.title + text.body) <= 4000
    assert text.body.count("**Bust -100B**") == 28


def test_the_picture_shows_the_upcard_but_not_the_hole_card():
    pictures = [
        draw_table(frame_of(table_of("5 6", dealer=dealer)).scene, None)
        for dealer in ("9 2", "9 K", "8 K")
    ]
    assert pictures[0] == pictures[1] != pictures[2]


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë Женя", "Zoë Женя"),
        ("🔥Dave🔥", "Dave"),
        ("𝓕𝓪𝓷𝓬𝔂", "Fancy"),
        ("山田たろう", "山田たろう"),
        ("김민준 a", "handle"),
        ("محمد", "handle"),
        ("🎲🎲", "handle"),
        ("q\u0336\u0336x\n\u202ey", "qxy"),
    ],
)
def test_names_degrade_without_empty_boxes(name, drawn):
    assert legible_name(name, "handle", "Player 1") == drawn


@pytest.mark.parametrize(
    ("least", "most", "opening", "amounts"),
    [
        (1, None, 1000, [10, 50, 100]),
        (20, 200, 1000, [20, 50, 100]),
        (1, 5, 1000, [1, 2, 5]),
        (7, 7, 1000, [7]),
        (1, None, 10, [1, 2, 5]),
    ],
)
def test_quick_amounts_suit_the_table(least, most, opening, amounts):
    rules = replace(CLASSIC, min_bet=least * CHIP, max_bet=most and most * CHIP)
    assert quick_amounts(rules, opening * CHIP) == amounts
