"""Read an amount of chips as a person types it."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction

from game.errors import BetError
from game.money import CHIP, whole_chips
from game.rules import Rules
from game.words import phrase

MAX_LENGTH = 30
_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "万": 10**4}
_SIGN = r"(?:[a-z]{0,2}¤|zł|kr|円|元|원)"  # any currency's symbol has become ¤
_AMOUNT = re.compile(
    rf"\+?{_SIGN}? ?(?P<number>[\d.][\d ,.'’_]*?) ?(?P<unit>[kmb万]?) ?(?:{_SIGN}|chips?)?\.?"
)
_PERCENT = re.compile(r"(\d{1,3}(?:\.\d)?) ?%|% ?(\d{1,3})")
_PLAIN = re.compile(r"\d+|\d*\.\d{1,2}")
_GROUPED = re.compile(r"(?!0)\d{1,3}(?P<mark>[ ,'’_])\d{3}((?P=mark)\d{3})*(\.\d{1,2})?")
_DOT_GROUPED = re.compile(r"(?!0)\d{1,3}(\.\d{3}){2,}")  # one dot could be a decimal point

# In every language that the bot speaks, whoever types them.
_WORDS = {
    "all": "all in, all-in, allin, tudo, todo, alles, tout, tapis, wszystko, всё, все, ва-банк, "
    "hepsi, tümü, 全部, 全額, オールイン",
    "half": "metade, mitad, hälfte, halb, moitié, połowa, половина, yarısı, yarım, 半分",
    "min": "mín, mínimo, minimum, мин, en az, 最小, 最低",
    "max": "máx, máximo, maximum, maks, макс, en çok, 最大, 最高",
}
_UNITS = {"mil": "k", "tys": "k", "тыс": "k", "к": "k", "bin": "k", "千": "k"}
_UNITS |= {"mio": "m", "mln": "m", "млн": "m"}
_UNIT = re.compile(rf"(?<=\d) ?({'|'.join(_UNITS)})\.?$")

_SWAP_MARKS = str.maketrans(",.", ".,")


class _UnclearError(BetError):
    pass


def _unaccented(word: str) -> str:
    """Drop the accents that not every keyboard has. Turkish `ı` is also what `I` may stand for."""
    letters = unicodedata.normalize("NFD", word.replace("ı", "i").replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_MEANINGS = {
    _unaccented(word): meaning for meaning, words in _WORDS.items() for word in words.split(", ")
}


def _tidy(text: str) -> str:
    """Undo what keyboards add: wide forms, invisible marks and every kind of currency symbol."""
    if len(text) > MAX_LENGTH:
        raise BetError(
            phrase("That amount is too long. Use at most {most} characters.", most=MAX_LENGTH)
        )
    text = " ".join("".join(map(_plain, text.replace("İ", "i"))).lower().split())
    return _UNIT.sub(lambda found: _UNITS[found[1]], text)


def _plain(character: str) -> str:
    # Not NFKC throughout, which would read 10² as 102.
    if unicodedata.decomposition(character).startswith(("<wide>", "<narrow>", "<small>")):
        character = unicodedata.normalize("NFKC", character)[0]
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    if unicodedata.category(character) == "Sc":
        return "¤"
    return {"。": ".", "、": ",", "٬": ",", "٫": ".", "٪": "%"}.get(character, character)


def parse_bet(text: str, money: int, rules: Rules, *, decimal_comma: bool = False) -> int:
    """Read a bet, which may be a word that depends on the player's `money`.

    A decimal comma settles only what would be refused without it, so `1,000` is always a thousand.
    """
    text = _tidy(text)
    try:
        return _parse_bet(text, money, rules)
    except BetError:
        if decimal_comma:
            with suppress(_UnclearError):
                return _parse_bet(text.translate(_SWAP_MARKS), money, rules)
        raise


def _parse_bet(text: str, money: int, rules: Rules) -> int:
    if share := _PERCENT.fullmatch(text):
        return whole_chips(money * Fraction(share[1] or share[2]) // 100)
    match _MEANINGS.get(word := _unaccented(text.removesuffix(".")), word):
        case "all":
            return whole_chips(money)
        case "half":
            return whole_chips(money // 2)
        case "min":
            return rules.min_bet
        case "max":
            return min(whole_chips(money), rules.max_bet or money)
    return parse_amount(text)


def parse_amount(text: str) -> int:
    """Read `1,000`, `1 000`, `$25` or `1.5k`, and refuse what could mean two things."""
    text = _tidy(text)
    if re.match(rf"{_SIGN}? ?[-−–]", text):
        raise BetError(phrase("An amount can't be negative."))
    found = _AMOUNT.fullmatch(text)
    if not found or not re.search(r"\d", text):
        raise BetError(phrase("That isn't an amount. Try `100`, `1,000`, `1.5k`, `half` or `all`."))
    number, unit = found["number"], found["unit"]
    if not unit and _DOT_GROUPED.fullmatch(number):
        number = number.replace(".", "")
    elif not unit and (grouped := _GROUPED.fullmatch(number)):
        number = number.replace(grouped["mark"], "")
    elif not _PLAIN.fullmatch(number):
        raise _UnclearError(
            phrase(
                "`{typed}` could mean more than one amount. Use digits alone, like `1500`.",
                typed=number + unit,
            )
        )
    chips = Fraction(number) * _MULTIPLIERS[unit]
    if chips.denominator != 1:
        raise BetError(phrase("Use a whole number of chips."))
    return int(chips) * CHIP
