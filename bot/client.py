"""The Discord client: it builds the parts and passes events to them."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any, cast

import discord
from discord import app_commands

from bot import ids
from bot.application import sync_commands
from bot.background.chores import Chores
from bot.background.dispatch import Dispatcher
from bot.background.liveness import Liveness
from bot.background.tools import Tools
from bot.coach import Coach
from bot.features.registry import FEATURES
from bot.interactions import groups
from bot.interactions.call import Services, answering
from bot.publisher.publisher import Publisher
from bot.publisher.retries import DISCORD_ERRORS, describe, is_outage
from bot.publisher.traffic import Traffic
from bot.render.layout import NO_PINGS
from bot.scheduler import Scheduler
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.store.tables import Shards
from bot.text.commands import Translator

log = logging.getLogger(__name__)

_FINISH_S = 3

# We have no use for voice, so its missing libraries are not worth a warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class BlackjackBot(discord.AutoShardedClient):
    def __init__(
        self,
        database: Database,
        shards: Shards | None = None,
        *,
        public_url: str = "",
        **client_options: Any,
    ) -> None:
        if shards:
            client_options |= {"shard_count": shards.total, "shard_ids": shards.ids}
        traffic = Traffic()
        super().__init__(
            # Messages only to hear that a table is buried or deleted. Without the privileged
            # intent, their text never arrives.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=NO_PINGS,
            max_messages=None,
            http_trace=traffic.trace,
            **client_options,
        )
        self._own_shards = shards = shards or Shards()
        scheduler, coach = Scheduler(), Coach()
        publisher = Publisher(self, database, scheduler)
        liveness = Liveness(self, traffic, scheduler)
        chores = Chores(database, scheduler, shards)
        dispatcher = Dispatcher(database, publisher, chores, coach, liveness, scheduler, shards)
        self._tools = Tools(self, database, publisher, dispatcher)
        chores.handlers = {
            kind: partial(step, self._tools)
            for feature in FEATURES
            for kind, step in feature.chores.items()
        }
        buttons = {action: press for each in FEATURES for action, press in each.buttons.items()}
        self.services = Services(
            database, publisher, dispatcher, chores, liveness, coach, scheduler, public_url, buttons
        )
        self.tree = _Tree(self)
        self.tree.add_command(groups.for_players(FEATURES, user_installs=False))
        self.tree.add_command(groups.for_staff(FEATURES))
        for event in {event for feature in FEATURES for event in feature.listeners}:
            setattr(self, f"on_{event}", partial(self._tell_listeners, event))

    async def _tell_listeners(self, event: str, *values: object) -> None:
        """Run each through the scheduler, so that it can finish before the connection closes."""
        for feature in FEATURES:
            if listen := feature.listeners.get(event):
                self.services.scheduler.spawn(listen(self._tools, *values))

    async def setup_hook(self) -> None:
        self.services.scheduler.spawn(self.services.publisher.painter.warm_up())
        await self.tree.set_translator(Translator())
        if self._own_shards.own(0):
            await self._register_commands()
        await self.services.dispatcher.sweep.start()

    async def _register_commands(self) -> None:
        """Discord refuses every command if one claims user installs that the portal has off."""
        offered = bool(self.application and self.application.user_integration_config)
        for user_installs in (True, False)[not offered :]:
            self.tree.add_command(
                groups.for_players(FEATURES, user_installs=user_installs), override=True
            )
            try:
                await sync_commands(self.tree)
            except DISCORD_ERRORS as error:
                log.warning("Could not register the commands: %s", describe(error))
                if is_outage(error):
                    self.services.scheduler.after("commands", 60, self._register_commands)
                    return
            else:
                return

    async def finish(self) -> None:
        """Take no more work, complete what is in flight and let go of everything but the store."""
        services = self.services
        clean = await services.scheduler.finish(_FINISH_S)
        with suppress(UnavailableError, TimeoutError):
            await asyncio.wait_for(services.publisher.hand_over(clean=clean), 1)
        for worker in (services.publisher.painter.worker, services.coach.worker):
            worker.stop()

    async def close(self) -> None:
        """Finish first, since discord.py itself calls this when a shard fails for good."""
        if not self.services.scheduler.closing:
            await self.finish()
        await super().close()

    @property
    def shards_answer(self) -> bool:
        return self.services.liveness.are_up(self.shard_ids or range(self.shard_count or 1))

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers.", self.user, len(self.guilds))

    @property
    def admits(self) -> bool:
        # While stopping, stay silent: the next process may be answering this very interaction.
        return not self.services.scheduler.closing

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        kinds = discord.InteractionType.component, discord.InteractionType.modal_submit
        if interaction.type in kinds and self.admits:
            async with answering(interaction) as call:
                custom_id = cast(dict[str, Any], interaction.data).get("custom_id", "")
                action, numbers = ids.parse(custom_id) or ("", [])
                await call.press(action, *numbers)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.services.liveness.note_connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.services.liveness.note_connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.liveness.note_disconnected(shard_id)


class _Tree(app_commands.CommandTree[BlackjackBot]):
    async def interaction_check(self, interaction: discord.Interaction[BlackjackBot]) -> bool:
        return self.client.admits
