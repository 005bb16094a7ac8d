"""Write a server's bankrolls as CSV that a spreadsheet cannot spoil."""

import csv
import io
import re
from collections.abc import Iterator
from decimal import Decimal

from bot.casino import audit_log
from bot.casino.audit_log import Act, Details
from bot.casino.requests import Request
from bot.features.imports.rows import MAX_ROWS
from bot.store import wallets
from bot.store.transaction import Transaction
from game import CHIP

_HEADER = "\ufeffuser_id,name,balance,in_play,net\r\n".encode()  # the mark tells Excel it is UTF-8
_BATCH = 1_000
_FILE_BYTES = 8_000_000  # inside every server's upload limit
# Some spreadsheets start a new cell at a semicolon, whatever the quotes say.
_FORMULA = re.compile(r"""(^|[;,])(?=[\s"]*[-=+@＝＋－＠])""")


def begin(tx: Transaction, request: Request) -> None:
    audit_log.record(tx, request, Details(Act.EXPORT))


def lines_after(tx: Transaction, request: Request, user_id: int) -> dict[int, bytes]:
    """Return the next few lines, by user id."""
    batch = wallets.after(tx, request.place.bank.scope, user_id, _BATCH, lock=False)
    return {wallet.user_id: _line(wallet) for wallet in batch}


def _line(wallet: wallets.Wallet) -> bytes:
    name = _FORMULA.sub(r"\1'", "".join(filter(str.isprintable, wallet.name)))
    amounts = (Decimal(amount) / CHIP for amount in (wallet.worth, wallet.in_play, wallet.net))
    line = io.StringIO()
    csv.writer(line).writerow([f'="{wallet.user_id}"', name, *amounts])
    return line.getvalue().encode()


def files(lines: list[bytes]) -> Iterator[bytes]:
    """Split the lines so that each file can be sent, and imported."""
    start = size = 0
    for place, line in enumerate(lines):
        if place - start == MAX_ROWS or size + len(line) > _FILE_BYTES:
            yield _HEADER + b"".join(lines[start:place])
            start, size = place, 0
        size += len(line)
    yield _HEADER + b"".join(lines[start:])
