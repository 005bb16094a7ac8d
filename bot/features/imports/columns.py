"""Find a file's columns of numbers, and guess which of them make up a person's money."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from bot.features.imports import cells, rows
from bot.features.imports.rows import DISCORD_ID, Cell, Row, UnreadableError, plain
from game import CHIP
from game.words import phrase

NO_AMOUNTS = phrase(
    "I found user ids in that file, but no amounts beside them. Give each person a number, in a "
    "column such as `balance`."
)

# A column's name is money if it is made of these words alone: `bank_limit` is not.
_TOTAL = "total|networth|worth|wealth|gesamt|toplam|razem|всего|итого|合計"
_STORED = (
    "bank|banked|saving|vault|deposit|deposited|safe|stash|banco|banque|banca|banka|банк|銀行|預金"
)
_HELD = (
    "balance|bal|bankroll|wallet|cash|purse|pocket|pouch|hand|checking|saldo|solde|guthaben|"
    "kontostand|bargeld|carteira|cartera|efectivo|portefeuille|portfel|bakiye|cüzdan|баланс|"
    "кошелек|наличные|残高|所持金"
)
_UNITS = (  # best first, and never added to each other
    "money|chip|coin|credit|currency|fund|dollar|buck|geld|argent|dinero|dinheiro|moneda|moeda|"
    "para|деньги|монеты|gold|amount|point|token"
)
_FILLER = (
    "user|member|player|guild|server|current|in|on|economy|eco|data|account|profile|value|global"
)
_MONEY_WORD = f"{_TOTAL}|{_STORED}|{_HELD}|{_UNITS}"
_MONEY = re.compile(f"(?:(?:{_FILLER})s?)*(?:{_MONEY_WORD})s?(?:(?:{_MONEY_WORD}|{_FILLER})s?)*")
_NOT_MONEY = re.compile(
    "xp$|experience|level|lvl|rank|place|position|id$|^no$|^nr$|time|date|last|next|created|updated|"
    "cooldown|daily|weekly|streak|(?<!ac)count|message|win|won|los[st]|game|earn|spent|limit|max|cap|"
    "space|rate|interest|multi|debt|loan|inventory|item|age$|^rep$|^default|stats|"
    "discrim|transaction|history|price|cost|inplay|^net$"
)
_LOOKS_LIKE_A_NUMBER = re.compile(r"\W{0,4}\d[\d.,'’\s]*(?:[eE][-+]?\d+)?\W{0,4}")
_SAMPLE = 100
_LIKE_A_DATE = 10**9  # or more, in seconds


class Column(NamedTuple):
    path: str
    is_local: bool  # kept for one server, where a file may have others for everywhere


@dataclass(slots=True)
class _Tally:
    filled: int = 0
    numbers: list[Cell] = field(default_factory=list)  # the first few


class Survey:
    """What a file's columns hold, as far as the rows that were added show."""

    def __init__(self) -> None:
        self._tallies: dict[Column, _Tally] = {}
        self._settled: dict[bool, set[str]] = {False: set(), True: set()}
        self._first_rows: list[Row] = []

    def add(self, row: Row) -> None:
        if len(self._first_rows) < _SAMPLE:
            self._first_rows.append(row)
        is_local = bool(row.server)
        settled = self._settled[is_local]
        for path, cell in row.cells.items():
            if path in settled or cell == "":
                continue
            if (tally := self._tallies.get(Column(path, is_local))) is None:
                tally = self._tallies[Column(path, is_local)] = _Tally()
                if len(self._tallies) > rows.MAX_COLUMNS:
                    raise UnreadableError(rows.TOO_MANY_COLUMNS)
            tally.filled += 1
            if _may_be_an_amount(path, cell):
                tally.numbers.append(cell)
                if len(tally.numbers) == _SAMPLE:
                    settled.add(path)

    def numeric(self) -> list[Column]:
        """List the columns of numbers, likeliest first. Failing any, those named for money."""
        found = [
            column
            for column, tally in self._tallies.items()
            if tally.numbers and (2 * len(tally.numbers) >= tally.filled or _ends_in_money(column))
        ]
        return sorted(found or filter(_ends_in_money, self._tallies), key=self._rank)

    @property
    def has_money(self) -> bool:
        return any(map(_ends_in_money, self.numeric()))

    def _rank(self, column: Column) -> tuple[object, ...]:
        """Put first those named for money, and last those that are plainly something else."""
        folder = column.path.split(".")[-2:-1]
        if is_money(column.path) or (_ends_in_money(column) and not any(map(_is_other, folder))):
            return 0, not column.is_local, not is_money(column.path)
        sizes = [abs(_roughly(each)) for each in self._tallies[column].numbers]
        usual = median(sizes or [0]) / CHIP
        unlikely = any(map(_is_other, column.path.split(".")[-2:])) or usual >= _LIKE_A_DATE
        return 1 + unlikely, not re.search(_MONEY_WORD, plain(column.path)), -usual

    def likeliest(self) -> list[Column]:
        """Choose a total if the file gives one, or else the parts that add up to it."""
        best, *_ = found = self.numeric()
        beside = [each for each in found if each.is_local == best.is_local]
        paths = dict(zip(beside, names(beside), strict=True))
        money = {each: plain(path, remarks=True) for each, path in paths.items() if is_money(path)}
        if not money and self._rank(best)[0] == 0:  # under a key that means nothing to us
            folder = best.path.rpartition(".")[0]
            ends = {each: each.path.rpartition(".") for each in filter(_ends_in_money, beside)}
            money = {each: plain(end) for each, (start, _, end) in ends.items() if start == folder}
        stored = [each for each, name in money.items() if _is_stored(name)]
        free = {each: name for each, name in money.items() if each not in stored}
        if totals := [each for each, name in free.items() if re.search(_TOTAL, name)]:
            return totals[:1]
        held = [each for each, name in free.items() if re.search(_HELD, name)]
        stored = [each for each in stored if not re.search(_TOTAL, money[each])] or stored
        units = [each for unit in _UNITS.split("|") for each in free if unit in free[each]]
        for each in free if stored and len(free) > 1 else ():
            if self._is_the_sum(each, [other for other in money if other != each]):
                return [each]
        unnamed = [each for each in beside if self._rank(each)[0] == 1]
        return _one_of_each((held or units[:1] or unnamed[:1]) + stored) or [best]

    def _is_the_sum(self, whole: Column, parts: list[Column]) -> bool:
        def gap(row: Row) -> int:
            amounts = [_roughly(row.cells.get(each.path, 0)) for each in parts]
            return abs(_roughly(row.cells[whole.path]) - sum(amounts))

        shown = [row for row in self._first_rows if whole.path in row.cells]
        is_telling = any(_roughly(row.cells[whole.path]) for row in shown)
        return is_telling and all(gap(row) <= 1 for row in shown)


def _one_of_each(parts: list[Column]) -> list[Column]:
    """Add `Balance (bank)` to `Balance (cash)`, but not `Balance (May)` to `Balance (June)`."""
    kinds: dict[str, Column] = {}
    for each in parts:
        whole = plain(each.path, remarks=True)
        kinds.setdefault(whole if _MONEY.fullmatch(whole) else plain(each.path), each)
    return list(kinds.values())


def names(found: Iterable[Column]) -> list[str]:
    """Name columns by their paths, less the wrapper that all of them are in."""
    paths = [each.path for each in found]
    while all("." in path for path in paths) and len({p.partition(".")[0] for p in paths}) == 1:
        paths = [path.partition(".")[2] for path in paths]
    return paths


@lru_cache(maxsize=4096)
def is_money(name: str) -> bool:
    return bool(_MONEY.fullmatch(plain(name)))


def _ends_in_money(column: Column) -> bool:
    return is_money(column.path.rpartition(".")[2]) or is_money(column.path)


def _is_other(name: str) -> bool:
    return not is_money(name) and bool(_NOT_MONEY.search(plain(name)))


def _is_stored(name: str) -> bool:
    return bool(re.search(_STORED, name.replace("bankroll", "")))


def _may_be_an_amount(path: str, cell: Cell) -> bool:
    """Under a name such as `balance`, even `1.2k` counts, so that it is refused and not ignored."""
    if type(cell) is bool:
        return False
    text = str(cell)[:100]
    if is_money(path.rpartition(".")[2]):
        return bool(re.search(r"\d", text))
    return bool(_LOOKS_LIKE_A_NUMBER.fullmatch(text)) and not DISCORD_ID.search(text)


def _roughly(cell: Cell) -> int:
    with suppress(cells.BadCellError):
        return round(cells.amount(cell, cells.any_mark))
    return _LIKE_A_DATE * CHIP if cell != "" else 0
