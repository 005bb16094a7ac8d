"""Where a side feature joins in the core's transactions, so that the core need not name it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Generic, TypeVar

from bot.casino.requests import Request
from bot.casino.settings import Settings
from bot.store.transaction import Transaction

F = TypeVar("F")


class Hook(Generic[F]):
    """A list of functions, to which `@hook` adds one."""

    def __init__(self) -> None:
        self.functions: list[F] = []

    def __call__(self, function: F) -> F:
        self.functions.append(function)
        return function


# Entered before a user's tables are locked, and left before their rows are erased.
on_forget = Hook[Callable[[Transaction, Request], AbstractContextManager[None]]]()
# Called each hour with the time, to delete a batch of old rows and say whether it found any.
on_prune = Hook[Callable[[Transaction, int], object]]()
# Called with a server's old and new settings, as a change is saved.
on_settings = Hook[Callable[[Transaction, Request, Settings, Settings], None]]()
