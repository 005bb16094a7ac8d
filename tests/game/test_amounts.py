from dataclasses import replace

import pytest

from game import CHIP, CLASSIC, BetError
from game.amounts import parse_bet
from game.money import format_chips

RULES = replace(CLASSIC, min_bet=5 * CHIP, max_bet=500 * CHIP)
MONEY = 100_750


@pytest.mark.parametrize(
    ("chips", "spellings"),
    [
        (1000, ["1000", "1,000", "1 000", "1\u202f000", "1'000", "1k", " 1 K ", "$1,000.00"]),
        (25, ["$25", "25$", "€ 25", "+25", "25 chips", "25.0", "025", "２５"]),
        (1000, ["１，０００", "１ｋ", "\u200e1,000\u200f", "￥１、０００", "1000円", "١٬٠٠٠"]),
        (50, ["R$ 50", "US$50", "₹50", "50 ₽", "50 zł", "50.", "５０。", "$50."]),
        (251, ["25%", "25 %", "２５％", "%25"]),
        (1007, ["ａｌｌ", "All.", "100%"]),
        (1500, ["1.5k"]),
        (2_000_000, ["2m", "2.000.000", "2,000,000"]),
        (1007, ["all", "ALL IN", "all-in"]),
        (503, ["half"]),
        (500, ["max", ".5k"]),
        (5, ["min"]),
    ],
)
def test_amounts_are_read_as_people_type_them(chips, spellings):
    assert {parse_bet(text, MONEY, RULES) for text in spellings} == {chips * CHIP}


@pytest.mark.parametrize(
    ("why", "spellings"),
    [
        (
            "more than one",
            ["1.000", "1,5", "10,00", "1,5k", "1.500k", "1 00", "1,000 000", "0,100"],
        ),
        ("whole number", ["12.5", "0.01"]),
        ("negative", ["-1", "-$5", "$-5", "−5", "-all", "－５", "-25%", "- half"]),
        ("isn't an amount", ["", ".", "lots", "1e3", "10²", "nan", "@everyone", "5`"]),
        ("too long", ["9" * 5000]),
    ],
)
def test_anything_doubtful_is_refused(why, spellings):
    for text in spellings:
        with pytest.raises(BetError, match=why):
            parse_bet(text, MONEY, RULES)


def test_chips_are_written_exactly():
    written = [format_chips(amount, signed=True) for amount in (100_750, -50, 0, 2000)]
    assert written == ["+1,007.5", "-0.5", "0", "+20"]


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        *[("1.000", 1_000), ("1,5k", 1_500), ("1.000,00", 1_000), ("12,5%", 250), ("2 mil", 2_000)],
        *[("1,000", 1_000), ("1.5k", 1_500), ("100.", 100), ("1.00", 1)],  # as everywhere
        *[("tudo", 2_000), ("Alles", 2_000), ("HEPSİ", 2_000), ("1,5к", 1_500), ("1万", 10_000)],
    ],
)
def test_a_decimal_comma_and_other_languages_words(text, chips):
    assert parse_bet(text, 2_000 * CHIP, CLASSIC, decimal_comma=True) == chips * CHIP


@pytest.mark.parametrize(("text", "why"), [("1,5", "whole number"), ("1.0,0.0", "`1.0,0.0` could")])
def test_a_decimal_comma_leaves_the_rest_refused(text, why):
    with pytest.raises(BetError, match=why):
        parse_bet(text, 2_000 * CHIP, CLASSIC, decimal_comma=True)


@pytest.mark.parametrize(
    ("chips", "words"),
    [
        (1_000, ["YARISI", "yarısı", "yarim", "YARIM", "YARİM", "polowa", "MOITIE", "Hälfte"]),
        (2_000, ["TÜMÜ", "tumu", "HEPSI", "en cok", "MAXIMO", "ВСЁ", "オールイン"]),
    ],
)
def test_a_word_is_read_in_either_case_and_without_its_accents(chips, words):
    assert {parse_bet(word, 2_000 * CHIP, CLASSIC) for word in words} == {chips * CHIP}
