"""What any file of balances comes down to, and the limits that keep reading it cheap."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.words import Phrase, phrase

MAX_MB, MAX_ROWS, MAX_COLUMNS = 10, 100_000, 1_000
MAX_BYTES = MAX_MB * 2**20
TOO_LARGE = phrase("A file's size can be at most {most} MB. Split it up.", most=MAX_MB)
TOO_MANY_ROWS = phrase("A file can have at most {most} rows. Split it up.", most=MAX_ROWS)
TOO_MANY_COLUMNS = phrase(
    "A file can have at most {most} columns. Keep only the user ids and the amounts.",
    most=MAX_COLUMNS,
)
NO_IDS = phrase(
    "I found no Discord user ids in that file. Each balance needs its owner's id, a number of 17 "
    "to 19 digits, in a CSV, TSV or JSON file."
)

DISCORD_ID = re.compile(r"(?<![0-9.])[0-9]{17,20}(?![0-9])")
# Best first: beside `user_id`, a plain `id` is a row's number.
USER_NAMES = ["userid", "discordid", "discorduserid", "memberid", "playerid", "uid", "id"]
USER_NAMES += ["user", "member", "player"]
SERVER_NAMES = ["guildid", "serverid", "discordguildid", "gid", "guild", "server"]
NOT_A_USER = re.compile("guild|server|channel|role|message|time|last|date")
SOME_SERVER = "?"  # not this one, as far as the file shows

Cell = str | int | float  # JSON's numbers stay numbers


class UnreadableError(Exception):
    """The file is refused whole. It is no `RefusedError`, so that a reader need not load SQL."""

    def __init__(self, why: Phrase) -> None:
        self.why = why


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it, or its place among its neighbours in JSON
    user: Cell
    cells: dict[str, Cell]  # by column; in JSON that is a path, such as `users.bank.balance`
    server: str = ""  # its id, if the file gives one
    within: str = ""  # the path to the row
    is_stray: bool = False  # it stands among people's rows, but claims to be nobody's


class Sheet(NamedTuple):
    rows: Callable[[], Iterator[Row]]  # walked anew each time, so that they are never all held
    separator: str = ""
    pages: int = 0  # in the whole list, if the file holds only some of them


@lru_cache(maxsize=4096)
def plain(name: str, *, remarks: bool = False) -> str:
    """Reduce `User ID`, `user_id` and `userId (text)` to one spelling."""
    return re.sub(r"[\W_]" if remarks else r"\(.*\)|[\W_]", "", name[-100:]).lower()
