"""One interaction from arrival to answer, and the one place where its errors become words."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot import metrics
from bot.casino.place import Place
from bot.casino.requests import RepeatedError, Request, count_once
from bot.casino.table import lifecycle
from bot.casino.table.frame import Frame
from bot.clock import now_ms
from bot.coach import Coach
from bot.dispatch import Dispatcher
from bot.health import DATABASE, Health
from bot.publisher.publisher import Publisher
from bot.publisher.reply import DEFER_AFTER_S, Reply
from bot.store.database import Database, Transaction
from bot.store.errors import BusyError, UnavailableError, UnconfirmedError
from bot.tasks import Tasks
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
    health: Health
    coach: Coach
    tasks: Tasks
    public_url: str  # of the owner's web pages, or empty


class Call:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.reply = Reply(interaction)
        self.say = self.reply.say
        self.request = _request(interaction)

    async def read(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.services.database.run(
            lambda tx: use_case(tx, self.request, *args, **kwargs), write=False
        )

    async def change(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a use case in one transaction, once for this interaction."""

        def work(tx: Transaction) -> T:
            count_once(tx, self.request)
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
        answer = self.reply.revise if self.reply.is_confirmation else self.reply.tell
        await asyncio.gather(answer(text), *map(self.services.dispatcher.committed, frames))


@asynccontextmanager
async def answering(services: Services, interaction: discord.Interaction) -> AsyncIterator[Call]:
    if task := asyncio.current_task():
        services.tasks.track(task)
    call, outcome = Call(services, interaction), "refused"
    try:
        yield call
        outcome = "done"
        services.health.note(DATABASE, up=True)
    except NewerStateError as refusal:
        await asyncio.sleep(_GIVE_WAY_S)
        await call.reply.tell(refusal.phrase or _BROKEN)
    except BlackjackError as refusal:
        await call.reply.tell(refusal.phrase or _BROKEN)
    except RepeatedError:
        outcome = "repeated"
        await asyncio.sleep(_GIVE_WAY_S)
        if call.reply.is_command and interaction.response.is_done():
            await call.reply.tell(phrase("That has been dealt with."))
    except UnavailableError as error:
        services.health.note(DATABASE, up=False)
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


def _request(interaction: discord.Interaction) -> Request:
    assert interaction.guild_id and interaction.channel_id, "the client turns away DMs"
    user, theirs, ours = interaction.user, interaction.permissions, interaction.app_permissions
    manages = theirs.manage_guild or theirs.administrator
    # A modal belongs to its round, wherever the table has moved since it was opened.
    clicked = interaction.message if interaction.type is discord.InteractionType.component else None
    return Request(
        id=interaction.id,
        now_ms=now_ms(),
        place=Place(interaction.guild_id, interaction.channel_id),
        user_id=user.id,
        name=user.display_name,
        handle=user.name,
        message_id=clicked.id if clicked and clicked.flags.components_v2 else None,
        manages_server=manages,
        moderates=(
            manages or theirs.manage_messages or theirs.manage_channels or theirs.moderate_members
        ),
        may_speak=_may_speak(interaction, theirs),
        can_attach=ours.administrator or (ours.attach_files and ours.embed_links),
        bot_lacks=_missing_permission(interaction),
        locale=interaction.locale.value,
    )


def _may_speak(interaction: discord.Interaction, rights: discord.Permissions) -> bool:
    in_thread = isinstance(interaction.channel, discord.Thread)
    return rights.administrator or (
        rights.send_messages_in_threads if in_thread else rights.send_messages
    )


def _missing_permission(interaction: discord.Interaction) -> Phrase | None:
    ours = interaction.app_permissions
    if not (ours.view_channel or ours.administrator):
        return phrase("View Channel")
    if _may_speak(interaction, ours):
        return None
    in_thread = isinstance(interaction.channel, discord.Thread)
    return phrase("Send Messages in Threads") if in_thread else phrase("Send Messages")
