"""Read a file's ids and amounts, and name each row that could mean anything else."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from bot.casino.requests import RefusedError
from bot.features.imports.rows import JsonNumber, Row, Sheet, sheet_of
from game.money import CHIP, MAX_MONEY
from game.words import Phrase, phrase

_ID = re.compile(r"""(?:=?"|'|<@!?)?([0-9]{17,19})[">]?""")
_SCIENTIFIC = re.compile(r"[0-9][0-9.,]*e\+?[0-9]+|[0-9]{17,}[.,]0+", re.IGNORECASE)
_NUMBER = re.compile(r"([-+−]?)([0-9]{1,3}(?:([., '’])[0-9]{3})+|[0-9]+)(?:([.,])([0-9]+))?")
_SPREADSHEET_DIGITS = 15

ROUNDED = phrase(
    "a spreadsheet seems to have rounded this id. Export it again with ids as text, or if it is "
    "right, write it as `<@id>`"
)


class Problem(NamedTuple):
    row: int
    text: str
    why: Phrase


class Balances(NamedTuple):
    column: str
    amounts: dict[int, int]
    negative: int  # how many were read as 0
    problems: list[Problem]


def read(raw: bytes) -> Balances | Phrase:
    """Return a refusal too, since this may run in another process."""
    try:
        sheet = sheet_of(raw)
    except RefusedError as refusal:
        return refusal.why
    rounded, grouping = _rounded_ids(sheet.rows), _grouping_mark(sheet)
    found, first_seen, negative = Balances(sheet.column, {}, 0, []), dict[int, int](), 0
    for number, user, written in sheet.rows:
        user_id = ROUNDED if user in rounded else _user_id(user)
        amount = _amount(written, grouping)
        if isinstance(user_id, Phrase):
            found.problems.append(Problem(number, user, user_id))
        elif (first := first_seen.setdefault(user_id, number)) != number:
            again = phrase("this id is in row {row} too", row=str(first))
            found.problems.append(Problem(number, user, again))
        elif isinstance(amount, Phrase):
            found.problems.append(Problem(number, written, amount))
        else:
            found.amounts[user_id] = max(amount, 0)
            negative += amount < 0
    return found._replace(negative=negative)


def _user_id(text: str) -> int | Phrase:
    if (found := _ID.fullmatch(text.strip())) and 10**16 <= int(found[1]) < 2**63:
        return int(found[1])
    return ROUNDED if _SCIENTIFIC.fullmatch(text) else phrase("that is not a Discord user id")


def _rounded_ids(rows: list[Row]) -> set[str]:
    """A true id can end in zeros too, so only more of them than chance explains are refused."""
    bare = [row.user for row in rows if re.fullmatch("[0-9]{17,19}", row.user)]
    if bare and all(isinstance(each, JsonNumber) and _is_a_float(each) for each in bare):
        return set(bare)  # by JavaScript
    zeros = {each for each in bare if not each[_SPREADSHEET_DIGITS:].strip("0")}
    by_chance = sum(0.1 ** (len(each) - _SPREADSHEET_DIGITS) for each in bare)
    return zeros if len(zeros) > by_chance + 4 * by_chance**0.5 else set()


def _is_a_float(digits: str) -> bool:
    return len(digits) > 17 and Decimal(repr(float(digits))) == Decimal(digits)


def _parts(text: str) -> re.Match[str] | None:
    if not text.isdecimal():
        kept = (c for c in unicodedata.normalize("NFC", text[:60]) if _is_part_of_a_number(c))
        text = re.sub(r"\s", " ", "".join(kept).strip())
        text = re.sub(r"^\((.*)\)$", r"-\1", text)  # as accountants write it
    return _NUMBER.fullmatch(text[:60])


def _is_part_of_a_number(character: str) -> bool:
    return unicodedata.category(character) not in ("Sc", "Cf")


def _grouping_mark(sheet: Sheet) -> str:
    """Which of `,` and `.` the file puts between thousands, if it shows that."""
    marks = set(_evidence(sheet.rows))
    if not marks and sheet.separator != ";":  # semicolons go with decimal commas
        return ","
    return marks.pop() if len(marks) == 1 else ""


def _evidence(rows: list[Row]) -> Iterator[str]:
    for row in rows:
        if not row.amount.isdecimal() and (found := _parts(row.amount)):
            _, whole, mark, point, _ = found.groups()
            if point:
                yield "," if point == "." else "."
            elif mark in (",", ".") and whole.count(mark) > 1:
                yield mark


def _amount(text: str, grouping: str) -> int | Phrase:
    found = _parts(text)
    if not found:
        return phrase("that is not an amount; write it out in digits")
    sign, whole, mark, point, fraction = found.groups()
    lone_mark = mark in (",", ".") and whole.count(mark) == 1 and not point
    mixed = len(set(re.sub("[0-9]", "", whole))) > 1 or (
        mark and (mark == point or whole[0] == "0")
    )
    if mixed or (lone_mark and mark != grouping):
        return phrase("that could mean two amounts; write it with no mark between thousands")
    chips = Decimal(f"{re.sub('[^0-9]', '', whole)}.{fraction or 0}")
    if chips * CHIP > MAX_MONEY or chips * CHIP % 1:
        return phrase(
            "a bankroll is at most {most}, with up to two decimals", most=MAX_MONEY // CHIP
        )
    return int(chips * CHIP) * (-1 if sign in ("-", "−") else 1)
