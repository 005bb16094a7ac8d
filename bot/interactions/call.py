"""One interaction from arrival to answer, and the one place where its errors become words."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

import discord

from bot import metrics
from bot.background.chores import Chores
from bot.background.dispatch import Dispatcher
from bot.background.liveness import DATABASE, Liveness
from bot.casino import access
from bot.casino.requests import RefusedError, Request, count_once
from bot.casino.table import lifecycle
from bot.casino.table.frame import Frame
from bot.clock import now_ms
from bot.coach import Coach
from bot.ids import HOME, Offer
from bot.interactions.arrival import request_of
from bot.publisher.publisher import Publisher
from bot.publisher.reply import DEFER_AFTER_S, Reply
from bot.render import components
from bot.render.layout import Part, Rows, Upload
from bot.render.wording import UNKNOWN_BUTTON
from bot.scheduler import Scheduler
from bot.store.clicks import RepeatedError
from bot.store.database import Database
from bot.store.errors import BusyError, UnavailableError, UnconfirmedError
from bot.store.transaction import Transaction
from bot.turns import Limit, Pacer, QueueFullError, Turns
from game import BlackjackError
from game.errors import NewerStateError
from game.words import Phrase, phrase

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[Concatenate[Transaction, Request, P], T]

# Another process may have the real answer, so it goes first. It may have died, though.
_GIVE_WAY_S = DEFER_AFTER_S + 0.3
_BUSY = phrase("I'm very busy right now, so that move was not taken. Please try again in a moment.")
_NO_TIME_FOR_EXTRAS = phrase("I'm still busy with earlier requests. Please try again in a moment.")
_UNAVAILABLE = phrase(
    "I can't reach my database, so that move was not taken and no chips have moved. "
    "Please try again in a moment."
)
_UNCONFIRMED = phrase(
    "I lost my database just as I was saving that, so I can't yet say whether it was taken. "
    "The table and `/blackjack balance` will show the truth when it is back."
)
_BROKEN = phrase("Something went wrong on my side. `/blackjack table` shows where things stand.")


@dataclass(frozen=True, slots=True)
class Services:
    database: Database
    publisher: Publisher
    dispatcher: Dispatcher
    chores: Chores
    liveness: Liveness
    coach: Coach
    scheduler: Scheduler
    public_url: str  # of the owner's web pages, or empty
    buttons: Mapping[str, Callable[..., Awaitable[None]]]  # each action's handler
    # In all, for one server and for one user there.
    extras: Turns = field(default_factory=lambda: Turns(Limit(200, 200), Limit(4, 50), Limit(1, 1)))
    # Forty hints answered at one instant would stand ahead of any move that came just after.
    pacer: Pacer = field(default_factory=lambda: Pacer(gap_s=0.02, longest_s=0.5))


class _Serving(Protocol):
    services: Services


class Call:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.reply = Reply(interaction)
        self.say = self.reply.say
        self.request = request_of(interaction)
        self.guild_id = self.request.place.guild_id
        self.action = ""  # of the button being handled
        self.gate: UseCase[[], None] = lambda tx, request: None  # begins each transaction
        self._data = cast(dict[str, Any], interaction.data or {})
        self.form = dict(_fields(self._data))

    @property
    def picked(self) -> str:
        """What was picked in the menu that was used."""
        return self.typed(self._data.get("custom_id", ""))

    def resolved(self, kind: str) -> dict[str, Any]:
        """What Discord sent along about the "users", "members" or "attachments" chosen, by id."""
        return dict(self._data.get("resolved", {}).get(kind, {}))

    def typed(self, name: str) -> str:
        """What was typed or picked in one field of a form."""
        return next(iter(self.form.get(name, ())), "")

    async def press(self, action: str, *numbers: int) -> None:
        """Run a button's handler, whichever feature has it."""
        if action not in self.services.buttons:
            raise RefusedError(UNKNOWN_BUTTON)
        self.action = action
        await self.services.buttons[action](self, *numbers)

    @asynccontextmanager
    async def as_an_extra(self) -> AsyncIterator[None]:
        """Wait for a turn at something that play can do without."""
        if self.services.database.is_strained:
            raise RefusedError(_NO_TIME_FOR_EXTRAS)
        try:
            async with self.services.extras.take(self.guild_id, self.request.user_id):
                await asyncio.sleep(self.services.pacer.delay_s())
                yield
        except QueueFullError:
            await asyncio.sleep(self.services.pacer.delay_s())  # a refusal is a call to Discord too
            raise RefusedError(_NO_TIME_FOR_EXTRAS) from None

    async def read(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def work(tx: Transaction) -> T:
            self.gate(tx, self.request)
            return use_case(tx, self.request, *args, **kwargs)

        return await self.services.database.run(work, write=False)

    async def change(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a use case in one transaction, once for this interaction."""

        def work(tx: Transaction) -> T:
            count_once(tx, self.request, as_staff=self.gate is access.check_staff)
            self.gate(tx, self.request)
            return use_case(tx, self.request, *args, **kwargs)

        try:
            return await self.services.database.run(work)
        except NewerStateError:
            raise  # left for the later release, which may have this interaction too
        except BlackjackError:
            # Or a second process could grant what this one is about to refuse.
            await self.services.database.run(lambda tx: count_once(tx, self.request))
            raise

    async def redraw_tables_of(self, user_id: int) -> None:
        """Show a changed bankroll. A table is locked before its wallets, so this comes after."""
        with suppress(UnavailableError):  # each is redrawn at its next change anyway
            for table_id in await self.read(lifecycle.showing, user_id):
                redraw = partial(lifecycle.redraw, table_id=table_id, now_ms=now_ms())
                if frame := await self.services.database.run(redraw):
                    await self.services.dispatcher.redrawn(frame)

    async def announce(self, text: Phrase, *frames: Frame) -> None:
        """Answer privately, in place of any question asked, while the tables catch up."""
        await asyncio.gather(
            self.show(text, [HOME]),
            *map(self.services.dispatcher.committed, frames),
        )

    async def show(
        self, text: str | Phrase, *rows: Sequence[Offer], upload: Upload | None = None
    ) -> None:
        """Show a private page with these rows of buttons, in place of any that was clicked."""
        await self.reply.page(text, Rows(*(self.buttons(*row) for row in rows)), upload=upload)

    def handles(self, offer: Offer) -> bool:
        """Say whether this bot has a feature for a step."""
        return offer.action in self.services.buttons

    def buttons(self, *offers: Offer) -> list[Part]:
        return components.offered(self.say, *filter(self.handles, offers))

    def offering(self, *offers: Offer) -> Rows:
        return Rows(self.buttons(*offers))


@asynccontextmanager
async def answering(interaction: discord.Interaction) -> AsyncIterator[Call]:
    services = cast(_Serving, interaction.client).services
    if task := asyncio.current_task():
        services.scheduler.track(task)
    call, outcome = Call(services, interaction), "refused"
    try:
        yield call
        outcome = "done"
        services.liveness.note(DATABASE, up=True)
    except NewerStateError as refusal:
        await asyncio.sleep(_GIVE_WAY_S)
        await call.reply.tell(refusal.phrase or _BROKEN)
    except RefusedError as refusal:
        await call.reply.tell(refusal.why, call.offering(*refusal.offers or [HOME]))
    except BlackjackError as refusal:
        await call.reply.tell(refusal.phrase or _BROKEN, call.offering(HOME))
    except RepeatedError:
        outcome = "repeated"
        await asyncio.sleep(_GIVE_WAY_S)
        if call.reply.is_command and interaction.response.is_done():
            await call.reply.tell(phrase("That has been dealt with."))
    except UnavailableError as error:
        services.liveness.note(DATABASE, up=False)
        outcome = "busy" if isinstance(error, BusyError) else "unavailable"
        if not isinstance(error, BusyError):
            log.warning("The database is unavailable: %s", error)
        excuses = {BusyError: _BUSY, UnconfirmedError: _UNCONFIRMED}
        await call.reply.tell(excuses.get(type(error), _UNAVAILABLE))
    except Exception:
        outcome = "failed"
        await call.reply.tell(_BROKEN)
        raise
    finally:
        metrics.clicks.labels(outcome).inc()
        await call.reply.close()


def _fields(component: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    if "value" in component or "values" in component:
        yield component["custom_id"], component.get("values", [component.get("value") or ""])
    if "component" in component:
        yield from _fields(component["component"])
    for child in component.get("components", ()):
        yield from _fields(child)
