"""What a table keeps about a thread that the bot makes for it."""

from dataclasses import dataclass, field

from bot.casino import access
from bot.casino.markup import channels, countdown
from bot.casino.requests import RefusedError, Request
from bot.store import cooldowns, tables
from bot.store.chores import Chore, Kind
from bot.store.transaction import Transaction
from game.words import phrase

MOST_HELD, MOST_INVITED = 2, 20
_MOST_LATELY, _LATELY_MS = 3, 1_800_000
_SERVER_EVERY_MS, _SERVER_BURST = 15_000, 15  # 35 in five minutes, of the 50 that Discord allows


@dataclass(slots=True)
class Thread:
    name: str  # until it is made
    after_id: int  # it is newer than this, which helps to find it again after a crash
    tried: bool = False
    invited: list[int] | None = None  # None if it is public
    to_bring_in: list[int] = field(default_factory=list)

    def check_admits(self, user_id: int) -> None:
        if self.invited is not None and user_id not in self.invited:
            raise RefusedError(phrase("This table is private. Whoever opened it can invite you."))

    def invite(self, user_ids: list[int]) -> None:
        new = [each for each in dict.fromkeys(user_ids) if each not in (self.invited or ())]
        if self.invited is not None:
            self.invited += new
        if len(self.invited or ()) > 1 + MOST_INVITED:
            raise RefusedError(phrase("A table can have {most} invited.", most=MOST_INVITED))
        self.to_bring_in += new

    def forget(self, user_id: int) -> None:
        self.to_bring_in = [each for each in self.to_bring_in if each != user_id]
        self.invited = self.invited and [each for each in self.invited if each != user_id]


def chore_of(table_id: int, guild_id: int) -> Chore:
    return Chore(Kind.THREAD, table_id, guild_id)


def check_rights(request: Request, *, private: bool) -> None:
    rights = request.thread_rights
    if not rights.possible:
        raise RefusedError(phrase("I can make threads only in an ordinary text channel."))
    needed = [
        (rights.private, phrase("Create Private Threads"))
        if private
        else (rights.public, phrase("Create Public Threads")),
        (rights.speak, phrase("Send Messages in Threads")),
    ]
    access.check_nothing_lacks(next((name for held, name in needed if not held), None))


def check_may_hold_another(tx: Transaction, request: Request) -> None:
    held = tables.threads_of(tx, request.place.guild_id, request.user_id)
    if len(held) >= MOST_HELD:
        raise RefusedError(
            phrase(
                "You already have {count} tables open in threads. `/blackjack end` closes one: "
                "{threads}",
                count=len(held),
                threads=channels(held),
            )
        )


def check_not_too_often(tx: Transaction, request: Request) -> None:
    """Each thread can notify others, so opening and ending them must not be a way to pester."""
    where, since_ms = (request.place.guild_id, request.user_id), request.now_ms - _LATELY_MS
    ends = [ms for ms in tables.threads_closed_since(tx, *where, since_ms) if ms <= request.now_ms]
    if len(ends) >= _MOST_LATELY:
        when = countdown(ends[_MOST_LATELY - 1] + _LATELY_MS)
        raise RefusedError(
            phrase("You've opened several threads lately. Try again {when}.", when=when)
        )


def take_servers_turn(tx: Transaction, request: Request) -> None:
    """Count a member's thread, so that members cannot use up what Discord allows an event."""
    name = f"threads in {request.place.guild_id}"
    if free_ms := cooldowns.take(tx, name, request.now_ms, _SERVER_EVERY_MS, _SERVER_BURST):
        raise RefusedError(
            phrase(
                "Many tables have just opened in this server. Try again {when}.",
                when=countdown(free_ms),
            )
        )
