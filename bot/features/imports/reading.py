"""Turn a file into each person's balance, and name whatever in it could not be used.

This runs in a worker process, so it returns its refusals and imports nothing heavy.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from bot.features.imports import cells, columns, from_json, from_table, json_text, rows
from bot.features.imports.cells import BadCellError
from bot.features.imports.columns import Column, Survey
from bot.features.imports.rows import SOME_SERVER, Cell, Row, Sheet, UnreadableError, plain
from game.errors import NotTextError
from game.money import MAX_MONEY
from game.saved_text import as_utf8
from game.words import Phrase, phrase

T = TypeVar("T")
_MOST_NAMED, _LONGEST_NAME = 8, 32
_CODE_PAGES = ["cp1250", "cp1251", "cp932"]  # Excel's, in the other languages that the bot speaks
_NAMES = {"name", "username", "displayname", "nickname", "user", "member", "player"}
_NO_ROWS = phrase("That file has no rows of balances.")
_OTHER_FORMATS = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): phrase(
        "That is a workbook or a ZIP file. Save its balances as CSV, and import that."
    ),
    (b"SQLite format 3\0",): phrase(
        "That is a SQLite database. Export its table of balances as CSV or JSON, and import that."
    ),
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"): phrase(
        "That file is compressed. Unpack it, and import the CSV or JSON file inside."
    ),
}


class Problem(NamedTuple):
    row: int
    text: str
    why: Phrase


@dataclass(slots=True)
class Some(Generic[T]):
    """A count, and the first few of what was counted."""

    count: int = 0
    first: list[T] = field(default_factory=list)

    def add(self, item: T) -> None:
        self.count += 1
        if len(self.first) < _MOST_NAMED:
            self.first.append(item)


@dataclass(slots=True)
class Balances:
    columns: list[str]  # all that hold numbers, likeliest first
    chosen: list[int]  # the places of those that were added up
    amounts: dict[int, int] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    problems: Some[Problem] = field(default_factory=Some)  # any one stops the import
    skipped: Some[int | str] = field(default_factory=Some)  # users with no amount, and stray keys
    negative: int = 0  # how many were read as 0
    incomplete: int = 0  # lack one of the parts, which counts as 0
    rounded: int = 0  # to two decimals
    pages: int = 0  # in the whole list, if the file lacks some
    has_other_servers: bool = False  # whose rows were left out
    is_from_elsewhere: bool = False  # every row is one other server's


def read(raw: bytes, guild_id: int, chosen: Sequence[int] = ()) -> Balances | Phrase:
    """Add up the `chosen` columns, or else the likeliest."""
    try:
        return _read(_sheet_of(raw, guild_id), str(guild_id), chosen)
    except UnreadableError as refusal:
        return refusal.why


def _sheet_of(raw: bytes, guild_id: int) -> Sheet:
    if len(raw) > rows.MAX_BYTES:
        raise UnreadableError(rows.TOO_LARGE)
    for signatures, why in _OTHER_FORMATS.items():
        if raw.startswith(signatures):
            raise UnreadableError(why)
    try:
        text = as_utf8(raw, _CODE_PAGES)
    except NotTextError:
        raise UnreadableError(
            phrase("I can't read that file as text. Save it as CSV in UTF-8, and import that.")
        ) from None
    if re.search(rb"(?m)^ *```", text[:1_000]):
        raise UnreadableError(
            phrase("That file is in a code fence. Take out the backticks around it, and try again.")
        )
    if re.fullmatch(rb"\s*+(\[\s*\]|\{\s*\})?\s*", text):
        raise UnreadableError(_NO_ROWS)
    if not (json := json_text.json_in(text)):
        return from_table.sheet_of(text)
    del text  # which may be ten megabytes
    return from_json.sheet_of(json, guild_id)


def _read(sheet: Sheet, server: str, chosen: Sequence[int]) -> Balances:
    ours, theirs, ownerless = Survey(), Survey(), Survey()
    users: set[Cell] = set()
    servers: set[str] = set()
    for row in sheet.rows():
        if row.server not in ("", server):
            theirs.add(row)
            servers.add(row.server)
        elif rows.DISCORD_ID.search(str(row.user)):
            ours.add(row)
            users.add(row.user)
        elif not row.is_stray:
            ownerless.add(row)
        if len(users) > rows.MAX_ROWS:
            raise UnreadableError(rows.TOO_MANY_ROWS)
    if theirs.numeric() and (not ours.numeric() or (theirs.has_money and not ours.has_money)):
        return _read_another_servers(sheet, servers, chosen, only=not users)
    survey = ours if users else ownerless  # whose ids will each be refused, with the cause
    if not (numeric := survey.numeric()):
        is_empty = sheet.separator and next(sheet.rows(), None) is None
        raise UnreadableError(
            columns.NO_AMOUNTS if users else _NO_ROWS if is_empty else rows.NO_IDS
        )
    places = sorted({each for each in chosen if each < len(numeric)})
    places = places or [numeric.index(each) for each in survey.likeliest()]
    added = [numeric[each] for each in places]
    found = Balances(columns.names(numeric), places, pages=sheet.pages)
    found.has_other_servers = bool(servers) and any(each.is_local for each in added)
    _Adder(sheet, server, added, cells.rounded_ids(users)).fill(found)
    return found


def _read_another_servers(
    sheet: Sheet, servers: set[str], chosen: Sequence[int], *, only: bool
) -> Balances:
    """A community that moves may bring its old server's file, if that says which server it is."""
    if not only or len(servers) > 1 or SOME_SERVER in servers:
        raise UnreadableError(
            phrase(
                "That file keeps balances by server, and has none for this one. To bring in "
                "another server's, replace its id in the file with this server's."
            )
        )
    found = _read(sheet, servers.pop(), chosen)
    found.is_from_elsewhere = True
    return found


class _Adder:
    """Adds up each person's chosen columns, which may lie in several rows of a JSON file."""

    def __init__(self, sheet: Sheet, server: str, added: list[Column], rounded: set[Cell]) -> None:
        self._sheet, self._rounded_ids, self._parts = sheet, rounded, len(added)
        self._paths = {
            where: [each.path for each in added if each.is_local == bool(where)]
            for where in ("", server)
        }
        self._read_in: dict[int, dict[str, int]] = {}  # for each user, the row of each column

    def fill(self, found: Balances) -> None:
        for row, amounts in self._rows():
            if not row.is_stray:
                self._add(found, row, amounts)
            elif amounts:
                found.skipped.add(str(row.user)[:_LONGEST_NAME] or f"#{row.number}")
        for user_id, read in self._read_in.items():
            found.incomplete += 0 < len(read) < self._parts
            if not read:
                found.skipped.add(user_id)
            elif found.amounts.get(user_id, 0) < 0:
                found.amounts[user_id] = 0
                found.negative += 1

    def _rows(self) -> Iterator[tuple[Row, dict[str, Cell]]]:
        """Yield each row that could hold a chosen column, with those that it does hold."""
        for row in self._sheet.rows():
            if paths := [p for p in self._paths.get(row.server, ()) if p.startswith(row.within)]:
                yield row, {p: row.cells[p] for p in paths if row.cells.get(p, "") != ""}

    @cached_property
    def _grouping_mark(self) -> str:
        written = (cell for _, amounts in self._rows() for cell in amounts.values())
        return cells.grouping_mark(written, self._sheet.separator)

    def _groups_thousands(self, mark: str) -> bool:
        return mark == self._grouping_mark

    def _add(self, found: Balances, row: Row, amounts: dict[str, Cell]) -> None:
        cell = row.user  # the one being read, which a problem quotes
        try:
            user_id = self._claim(row, amounts)
            total: int | Decimal = found.amounts.get(user_id, 0)
            for cell in amounts.values():
                total += cells.amount(cell, self._groups_thousands)
            if total > MAX_MONEY:
                raise BadCellError(cells.OUT_OF_RANGE)
        except BadCellError as error:
            if amounts:
                found.problems.add(Problem(row.number, str(cell)[:30], error.why))
            return
        if amounts:
            found.amounts[user_id] = round(total)
            found.rounded += total != round(total)
            if name := _name_in(row):
                found.names[user_id] = name

    def _claim(self, row: Row, amounts: dict[str, Cell]) -> int:
        """Return a row's user, unless an earlier row gave them an amount that this one repeats."""
        if row.user in self._rounded_ids:
            raise BadCellError(cells.ROUNDED)
        user_id = cells.user_id(row.user)
        read = self._read_in.setdefault(user_id, {})
        for path, number in read.items():
            if path in amounts or (amounts and self._sheet.separator):
                raise BadCellError(phrase("this id is in row {row} too", row=str(number)))
        read |= dict.fromkeys(amounts, row.number)
        return user_id


def _name_in(row: Row) -> str:
    for path, cell in row.cells.items():
        if type(cell) is str and cell != row.user and plain(path[len(row.within) :]) in _NAMES:
            return "".join(filter(str.isprintable, cell[:_LONGEST_NAME]))
    return ""
