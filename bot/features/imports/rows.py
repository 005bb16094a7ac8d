"""Find the ids and amounts in a CSV, TSV or JSON file, as yet unread."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from bot.casino.requests import RefusedError
from game.errors import NotTextError
from game.saved_text import as_utf8
from game.words import phrase

MAX_BYTES, MAX_ROWS = 10 * 2**20, 100_000
TOO_LARGE = phrase("A file can have at most 10 MB and {rows} rows. Split it up.", rows=MAX_ROWS)

# Best first: beside `user_id`, a plain `id` is a row's number.
_IDS = ["userid", "discordid", "discorduserid", "memberid", "playerid", "uid", "id"]
_IDS += ["user", "member", "player"]
_AMOUNTS = ["total", "totalbalance", "balance", "bankroll", "chips"]
_ABOVE_THE_HEADER = 50
_CODE_PAGES = ["cp1250", "cp1251", "cp932"]  # Excel's, in the other languages that the bot speaks
_NO_COLUMNS = phrase(
    "I found no header with a column of user ids and one of amounts. Name them `user_id`, and "
    "`balance` or `total`, in a CSV, TSV or JSON file."
)


class JsonNumber(str):
    """Its digits as they were written."""


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it, or its place in a JSON list
    user: str
    amount: str


class Sheet(NamedTuple):
    column: str
    rows: list[Row]
    separator: str  # empty for JSON


def sheet_of(raw: bytes) -> Sheet:
    if len(raw) > MAX_BYTES:
        raise RefusedError(TOO_LARGE)
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise RefusedError(phrase("That is a workbook. Save it as CSV, and import that."))
    try:
        text = as_utf8(raw, _CODE_PAGES).decode()
    except NotTextError:
        raise RefusedError(
            phrase("I can't read that file as text. Save it as CSV in UTF-8, and import that.")
        ) from None
    is_json = re.match(r'\s*(\{\s*["}]|\[\s*[\[\]{])', text)
    column, rows, separator = _from_json(text) if is_json else _from_table(text)
    found = list(islice(rows, MAX_ROWS + 1))
    if len(found) > MAX_ROWS:
        raise RefusedError(TOO_LARGE)
    if not found:
        raise RefusedError(phrase("That file has no rows of balances."))
    return Sheet(column, found, separator)


def _best(names: list[str], wanted: list[str]) -> int | None:
    plain = [re.sub(r"\(.*\)|[\W_]", "", name[:100]).lower() for name in names]
    name = next((name for name in wanted if name in plain), None)
    if name and plain.count(name) > 1:
        raise RefusedError(phrase("Two columns are named `{name}`. Rename one.", name=name))
    return plain.index(name) if name else None


def _cells(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number, lines = 0, csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(lines, 1):
            if any(cell.strip() for cell in cells):
                yield number, cells
    except csv.Error:
        raise RefusedError(
            phrase("Row {row} can't be read. Is a quote left open?", row=str(number + 1))
        ) from None


def _from_table(text: str) -> tuple[str, Iterator[Row], str]:
    for separator in ",;\t|":
        for number, header in islice(_cells(text[:100_000], separator), _ABOVE_THE_HEADER):
            user, amount = _best(header, _IDS), _best(header, _AMOUNTS)
            if user is not None and amount is not None:
                rows = _below(_cells(text, separator), number, header, user, amount)
                return header[amount].strip(), rows, separator
    raise RefusedError(_NO_COLUMNS)


def _below(
    lines: Iterator[tuple[int, list[str]]], top: int, header: list[str], user: int, amount: int
) -> Iterator[Row]:
    for number, cells in lines:
        if number <= top or cells == header:
            continue
        if any(cell.strip() for cell in cells[len(header) :]):  # 1,500 unquoted is not 1
            raise RefusedError(
                phrase(
                    "Row {row} has more cells than the header. Put quotes around any number or "
                    "name that holds a separator.",
                    row=str(number),
                )
            )
        if any("\n" in cell and re.search(r"\d{17}", cell) for cell in cells):
            raise RefusedError(
                phrase("Row {row} can't be read. Is a quote left open?", row=str(number))
            )
        cells += [""] * len(header)
        yield Row(number, cells[user].strip(), cells[amount].strip())


class _Pairs(list[tuple[str, Any]]):
    """A JSON object, with any key that it repeats."""


def _from_json(text: str) -> tuple[str, Iterator[Row], str]:
    try:
        data = json.loads(
            text, object_pairs_hook=_Pairs, parse_int=JsonNumber, parse_float=JsonNumber
        )
    except (ValueError, RecursionError) as error:
        line = str(getattr(error, "lineno", 1))
        raise RefusedError(phrase("The JSON is broken at line {line}.", line=line)) from None
    if isinstance(data, _Pairs) and data and all(key.isdecimal() for key, _ in data):
        data = [
            _Pairs(
                [("user_id", key), *(value if isinstance(value, _Pairs) else [("total", value)])]
            )
            for key, value in data
        ]
    elif isinstance(data, _Pairs):
        lists = [value for _, value in data if type(value) is list]
        data = dict(data).get("users", lists[0] if len(lists) == 1 else [data])
    if type(data) is not list or not all(isinstance(each, _Pairs) for each in data):
        raise RefusedError(_NO_COLUMNS)
    names = list(dict.fromkeys(key for each in data[:_ABOVE_THE_HEADER] for key, _ in each))
    user, amount = _best(names, _IDS), _best(names, _AMOUNTS)
    if not data:
        return "", iter(()), ""
    if user is None or amount is None:
        raise RefusedError(_NO_COLUMNS)
    rows = (
        Row(number, _text(each.get(names[user])), _text(each.get(names[amount])))
        for number, each in enumerate(map(dict, data), 1)
    )
    return names[amount], rows, ""


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""
