"""The one step that follows every commit to a table: wait for its deadline, and show it."""

from bot.background.chores import Chores
from bot.background.deadlines import Deadlines
from bot.background.liveness import Liveness
from bot.background.sweep import Sweep
from bot.casino.table.frame import Frame
from bot.coach import Coach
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
        liveness: Liveness,
        scheduler: Scheduler,
        shards: Shards,
    ) -> None:
        self._publisher, self._coach = publisher, coach
        self._scheduler, self._shards = scheduler, shards
        self._deadlines = Deadlines(database, publisher, liveness, scheduler, self.committed)
        self.sweep = Sweep(
            database, publisher, self._deadlines, chores, liveness, scheduler, shards
        )

    async def committed(self, frame: Frame, click: Reply | None = None) -> None:
        """Follow a commit up, showing it as the click's own answer if there is one."""
        if frame.scene and not known_chart(frame.scene.game.rules):
            self._scheduler.spawn(self._coach.prepare_chart(frame.guild_id, frame.scene.game.rules))
        if click and frame.scene and frame.scene.options.pictures:
            self._publisher.painter.avatars.notice(frame.guild_id, click.interaction.user)
        if frame.has_channel:
            await self._writer(frame).show(click, may_repost=True)
        elif frame.solo and click:  # whose deadline is a day off, and so left to the sweep
            await self._publisher.answer_with(frame, click)

    async def redrawn(self, frame: Frame) -> None:
        """Follow up a change that is no part of play, and so moves no message."""
        if frame.has_channel:
            await self._writer(frame).show()

    async def bring_down(self, frame: Frame, command: Reply) -> bool:
        """Post a table below a command, and say whether it is there."""
        return await self._writer(frame).bring_down(command)

    def _writer(self, frame: Frame) -> Writer:
        writer = self._publisher.writer(frame)
        if self._shards.own(frame.guild_id):
            self._deadlines.follow(writer.frame)
            self.sweep.speed_up()
        return writer
