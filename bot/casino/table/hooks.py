"""Where a side feature joins in a table's play."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.casino.hooks import Hook
from bot.casino.requests import Request
from bot.casino.table.table import Played, Table
from bot.store.transaction import Transaction
from bot.store.wallets import Wallet
from game.words import Phrase


class Round(NamedTuple):
    """One player's finished round."""

    guild_id: int
    table: Table
    played: Played
    wallet: Wallet  # with this round counted
    now_ms: int


# Called as each player's round is kept. It returns keys of `NEWS`, to be shown with the result.
on_played = Hook[Callable[[Transaction, Round], Iterable[str]]]()
# Each puts one piece of news into words, given its player's mention.
NEWS: dict[str, Callable[[str], Phrase]] = {}
# Called as someone opens a table or deals a solo hand, for the names of their felt and card back.
look_of = Hook[Callable[[Transaction, Request], tuple[str, str]]]()


def look_for(tx: Transaction, request: Request) -> tuple[str, str]:
    return next((each(tx, request) for each in look_of.functions), ("", ""))
