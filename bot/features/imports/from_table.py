"""Find the header and the rows of a CSV or TSV file."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.features.imports import columns, rows
from bot.features.imports.rows import DISCORD_ID, Cell, Row, Sheet, UnreadableError, plain
from game.words import Phrase, phrase

_SEPARATORS = ",;\t|"
_IN_A_LIST = ": "  # as in `id: 150`
_TOP_LINES, _TOP_BYTES = 100, 100_000
_MOST_LINES = 2**20 + 1  # a whole spreadsheet of empty rows


class _Line(NamedTuple):
    number: int
    cells: list[str]


def sheet_of(text: bytes) -> Sheet:
    if text.count(b"\n") > _MOST_LINES:
        raise UnreadableError(rows.TOO_MANY_ROWS)
    separator, header, top = _find_header(text)
    body = (line for line in _lines(text, separator) if _is_below(header, line))
    if next(islice(body, rows.MAX_ROWS, None), None):
        raise UnreadableError(rows.TOO_MANY_ROWS)
    names = _column_names(header.cells)
    user = _user_column(names, [line for line in top if _is_below(header, line)])
    server = next((name for name in names if plain(name) in rows.SERVER_NAMES), "")

    def walk() -> Iterator[Row]:
        for line in _lines(text, separator):
            if _is_below(header, line):
                _check(line, len(names))
                cells: dict[str, Cell] = dict(zip(names, line.cells, strict=False))
                where = DISCORD_ID.search(str(cells.pop(server, "")))
                yield Row(line.number, cells.pop(user, ""), cells, where[0] if where else "")

    return Sheet(walk, separator)


def _lines(text: bytes, separator: str) -> Iterator[_Line]:
    """Yield each row that is not empty or a rule. One too wide is refused before it is split."""
    number = width = 0

    def measured() -> Iterator[str]:
        nonlocal width
        for line in io.TextIOWrapper(io.BytesIO(text), "utf-8", errors="replace"):
            width += line.count(separator)
            if width >= rows.MAX_COLUMNS:
                raise UnreadableError(rows.TOO_MANY_COLUMNS)
            yield line

    try:
        for cells in csv.reader(measured(), delimiter=separator, skipinitialspace=True):
            number, width = number + 1, 0
            if "".join(cells).strip("-: \t\n\xa0"):
                yield _Line(number, list(map(str.strip, cells)))
    except csv.Error:
        raise UnreadableError(_open_quote(number + 1)) from None


def _find_header(text: bytes) -> tuple[str, _Line, list[_Line]]:
    """Return the separator, the header and the first lines. The surest sign of a header wins."""
    start = text[:_TOP_BYTES]
    tops = {each: list(islice(_lines(start, each), _TOP_LINES)) for each in _SEPARATORS}
    for needs_money in (True, False):
        for separator, top in tops.items():
            for line in top:
                if _is_a_header(line.cells, needs_money=needs_money):
                    return separator, line, top
    if not DISCORD_ID.search(start.decode("latin-1")):
        raise UnreadableError(rows.NO_IDS)
    for separator in _SEPARATORS + _IN_A_LIST:
        top = tops.get(separator) or list(islice(_lines(start, separator), _TOP_LINES))
        for above, line in zip([_Line(0, []), *top], top, strict=False):
            if _filled(line.cells) > 1 and any(map(_is_an_id, line.cells)):
                is_named = _filled(above.cells) > 1 and not any(map(str.isdecimal, above.cells))
                unnamed = _Line(line.number - 1, [""] * len(line.cells))
                return separator, above if is_named else unnamed, top
    raise UnreadableError(
        phrase(
            "That file has user ids, but it is neither JSON nor a table with amounts beside them. "
            "Export it as CSV or JSON."
        )
    )


def _is_a_header(cells: list[str], *, needs_money: bool) -> bool:
    if _filled(cells) < 2 or not any(plain(cell) in rows.USER_NAMES for cell in cells):
        return False
    return any(map(columns.is_money, cells)) if needs_money else not any(map(_is_an_id, cells))


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_an_id(cell: str) -> bool:
    return bool(DISCORD_ID.fullmatch(cell.strip("<@!>=\"'")))


def _is_below(header: _Line, line: _Line) -> bool:
    return line.number > header.number and line.cells != header.cells


def _column_names(header: list[str]) -> list[str]:
    """Tell apart columns that have one name or none, unless it matters which is which."""
    names: dict[str, str] = {}
    for place, cell in enumerate(header, 1):
        name, key = cell[:60].replace(".", " "), plain(cell, remarks=True)
        if key in names and (key in rows.USER_NAMES or columns.is_money(cell)):
            raise UnreadableError(phrase("Two columns are named `{name}`. Rename one.", name=key))
        if not name or key in names:
            name = key = f"{name} #{place}".strip()
        names[key] = name
    return list(names.values())


def _user_column(names: list[str], lines: list[_Line]) -> str:
    """Prefer a column that holds ids, and then the one with the likeliest name."""
    with_ids = {
        name
        for line in lines
        for name, cell in zip(names, line.cells, strict=False)
        if _is_an_id(cell)
    }
    named = [name for wanted in rows.USER_NAMES for name in names if plain(name) == wanted]
    others = [name for name in names if not rows.NOT_A_USER.search(plain(name))]
    if found := [name for name in named + others if name in with_ids] + named:
        return found[0]
    raise UnreadableError(rows.NO_IDS)


def _check(line: _Line, width: int) -> None:
    if any(line.cells[width:]):  # 1,500 unquoted is not 1
        raise UnreadableError(
            phrase(
                "Row {row} has more cells than the header. Put quotes around any number or "
                "name that holds a separator.",
                row=str(line.number),
            )
        )
    if "\n" in "".join(line.cells) and any(
        "\n" in cell and re.search(r"\d{17}", cell) for cell in line.cells
    ):
        raise UnreadableError(_open_quote(line.number))


def _open_quote(row: int) -> Phrase:
    return phrase("Row {row} can't be read. Is a quote left open?", row=str(row))
