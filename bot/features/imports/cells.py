"""Read one id or one amount, refusing any that could mean something else."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal

from bot.features.imports.rows import DISCORD_ID, Cell
from game.money import CHIP, MAX_MONEY
from game.words import Phrase, phrase

_ID = re.compile(r"""(?:=?"|'|<@!?)?([0-9]{17,19})[">]?""")
_SCIENTIFIC = re.compile(r"[0-9][0-9.,]{0,30}e\+?[0-9]+|[0-9]{17,}[.,]0+", re.IGNORECASE)
_NUMBER = re.compile(r"([-+−]?)([0-9]{1,3}(?:([., '’])[0-9]{3})+|[0-9]+)(?:([.,])([0-9]+))?")
_SIMPLE = re.compile(r"(\d{1,20})(?:\.(\d\d?))?")
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]{1,20})?[eE][-+]?[0-9]{1,2}")
_SPREADSHEET_DIGITS, _LONGEST = 15, 100
_NOISE = Decimal("0.0001")  # of a hundredth: what sums in floating point leave behind

ROUNDED = phrase(
    "a spreadsheet seems to have rounded this id. Export it again with ids as text, or if it is "
    "right, write it as `<@id>`"
)
OUT_OF_RANGE = phrase(
    "a bankroll is at most {most}, with up to two decimals", most=MAX_MONEY // CHIP
)
_NOT_AN_AMOUNT = phrase("that is not an amount; write it out in digits")


class BadCellError(Exception):
    def __init__(self, why: Phrase) -> None:
        self.why = why


def user_id(cell: Cell) -> int:
    text = str(cell).strip()
    if (found := _ID.fullmatch(text)) and 10**16 <= int(found[1]) < 2**63:
        return int(found[1])
    raise BadCellError(
        ROUNDED if _SCIENTIFIC.fullmatch(text) else phrase("that is not a Discord user id")
    )


def rounded_ids(ids: Iterable[Cell]) -> set[Cell]:
    """Find ids that lost their last digits: those that end in more zeros than chance explains."""
    bare = {each: str(each) for each in ids if DISCORD_ID.fullmatch(str(each))}
    if bare and all(type(each) is int and _is_a_float(text) for each, text in bare.items()):
        return set(bare)  # by JavaScript
    zeros = {each for each, text in bare.items() if not text[_SPREADSHEET_DIGITS:].strip("0")}
    by_chance = sum(0.1 ** (len(text) - _SPREADSHEET_DIGITS) for text in bare.values())
    return zeros if len(zeros) > by_chance + 4 * by_chance**0.5 else set()


def _is_a_float(digits: str) -> bool:
    return len(digits) > 17 and Decimal(repr(float(digits))) == Decimal(digits)


def amount(cell: Cell, groups_thousands: Callable[[str], bool]) -> int | Decimal:
    """Return hundredths of a chip. Only a JSON number, which is never in doubt, may be finer."""
    if type(cell) is int:
        exact: int | Decimal = cell * CHIP
    elif type(cell) is float and math.isfinite(cell):
        exact = Decimal(repr(cell)) * CHIP
    else:
        exact = _written(str(cell), groups_thousands)
    if not -MAX_MONEY <= exact <= MAX_MONEY:
        raise BadCellError(OUT_OF_RANGE)
    if isinstance(exact, int) or -_NOISE < exact - round(exact) < _NOISE:
        return round(exact)
    if type(cell) is str:
        raise BadCellError(OUT_OF_RANGE)
    return exact


def _written(text: str, groups_thousands: Callable[[str], bool]) -> int | Decimal:
    if simple := _SIMPLE.fullmatch(text):  # nearly all, and ten times as quick
        return int(simple[1] + (simple[2] or "").ljust(2, "0"))
    if _EXPONENT.fullmatch(text):
        chips = Decimal(text.replace(",", "."))
        if int(chips.as_tuple().exponent) > 0:  # 1.23E+06 is how a spreadsheet rounds 1234567
            raise BadCellError(_NOT_AN_AMOUNT)
        return chips * CHIP
    found = _parts(text)
    if not found:
        raise BadCellError(_NOT_AN_AMOUNT)
    sign, whole, mark, point, fraction = found.groups()
    lone_mark = mark in (",", ".") and whole.count(mark) == 1 and not point
    mixed = len(set(re.sub("[0-9]", "", whole))) > 1 or (
        mark and (mark == point or whole[0] == "0")
    )
    if mixed or (lone_mark and not groups_thousands(mark)):
        raise BadCellError(
            phrase("that could mean two amounts; write it with no mark between thousands")
        )
    chips = Decimal(f"{re.sub('[^0-9]', '', whole)}.{fraction or 0}")
    return chips * (-CHIP if sign in ("-", "−") else CHIP)


def _parts(text: str) -> re.Match[str] | None:
    if len(text) > _LONGEST:
        return None
    kept = (c for c in unicodedata.normalize("NFC", text) if _is_part_of_a_number(c))
    text = re.sub(r"\s", " ", "".join(kept).strip())
    return _NUMBER.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", text))  # as accountants write a debt


def _is_part_of_a_number(character: str) -> bool:
    """A currency's sign, an emoji for it and an invisible mark are not."""
    return unicodedata.category(character) not in ("Sc", "So", "Cf") and character != "\ufe0f"


def any_mark(mark: str) -> bool:
    """Take any mark to be between thousands, where a rough figure will do."""
    return True


def grouping_mark(amounts: Iterable[Cell], separator: str) -> str:
    """Say which of `,` and `.` a file puts between thousands, if it shows that."""
    marks = set(_evidence(amounts))
    if not marks and separator != ";":  # semicolons go with decimal commas
        return ","
    return marks.pop() if len(marks) == 1 else ""


def _evidence(amounts: Iterable[Cell]) -> Iterator[str]:
    for cell in amounts:
        if type(cell) is str and not cell.isdecimal() and (found := _parts(cell)):
            _, whole, mark, point, _ = found.groups()
            if point:
                yield "," if point == "." else "."
            elif mark in (",", ".") and whole.count(mark) > 1:
                yield mark
