"""The one step that follows every commit to a table."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.background.chores import Chores
from bot.background.deadlines import Deadlines
from bot.background.liveness import Liveness
from bot.background.sweep import Sweep
from bot.casino.table.frame import Frame
from bot.coach import Coach
from bot.health import Health
from bot.publisher.publisher import Publisher
from bot.publisher.reply import Reply
from bot.publisher.writer import Writer
from bot.scheduler import Scheduler
from bot.store.database import Database
from bot.store.tables import Shards
from game.strategy.chart import known_chart


class Dispatcher:
    def __init__(
        self,
        database: Database,
        publisher: Publisher,
        chores: Chores,
        coach: Coach,
        health: Health,
        liveness: Liveness,
        scheduler: Scheduler,
        shards: Shards,
    ) -> None:
        self._publisher, self._chores, self._coach = publisher, chores, coach
        self._scheduler, self._shards = scheduler, shards
        self._deadlines = Deadlines(
            database, publisher, health, liveness, scheduler, self.committed
        )
        self._sweep = Sweep(database, publisher, self._deadlines, chores, health, scheduler, shards)
        chores.on_wake = self._sweep.wake

    async def start(self) -> None:
        await self._sweep.start()

    def stop(self) -> None:
        self._deadlines.stop()
        self._sweep.stop()
        self._chores.stop()
        self._publisher.pinger.stop()

    async def committed(self, frame: Frame, click: Reply | None = None) -> None:
        """Follow a commit up, showing it as the click's own answer if there is one."""
        with self._following(frame):
            if frame.has_channel:
                await self._writer(frame).show(click, may_repost=True)
            elif frame.solo and click:
                await self._publisher.show_privately(frame, click)

    async def redrawn(self, frame: Frame) -> None:
        """Likewise, for a change that is no part of play, and so moves no message."""
        with self._following(frame):
            if frame.has_channel:
                await self._writer(frame).show()

    async def bring_down(self, frame: Frame, command: Reply) -> bool:
        """Likewise, but post the table below a command. Say whether it is there."""
        with self._following(frame):
            return await self._writer(frame).bring_down(command)

    def _writer(self, frame: Frame) -> Writer:
        writer = self._publisher.writer(frame)
        if self._shards.own(frame.guild_id):
            self._deadlines.follow(writer.frame)
            self._publisher.pinger.follow(writer.frame)
        return writer

    @contextmanager
    def _following(self, frame: Frame) -> Iterator[None]:
        self._sweep.wake()  # which alone keeps a solo table's distant deadline
        if frame.scene and not known_chart(frame.scene.game.rules):
            self._scheduler.spawn(self._coach.prepare_chart(frame.scene.game.rules))
        yield
        if frame.has_chores:  # only now, since they link to its message or archive it
            self._chores.wake()
