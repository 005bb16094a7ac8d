"""A server in simcord, with the real bot in it and a few people to play."""

import re
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.backend import serializers
from simcord.interactions import base_payload
from simcord.results import InteractionResult

from bot.client import BlackjackBot
from bot.owner.demo import on_simulated_time
from tests.support import rigging

_SETTLE_S = 120  # only how long an action's work may take on a busy machine
VEGAS_FORM = {
    "rules": ["Vegas"],
    "blackjack_pays": ["3:2"],
    "double_on": ["any"],
    "max_hands": ["4"],
    "switches": ["hole_card", "double_after_split", "surrender"],
}


def parts(message, kind):
    view = discord.ui.LayoutView.from_message(getattr(message, "message", message), timeout=None)
    return [item for item in view.walk_children() if isinstance(item, kind)]


def text_of(message):
    return plain("\n".join(item.content for item in parts(message, discord.ui.TextDisplay)))


def alt_text_of(message):
    galleries = parts(message, discord.ui.MediaGallery)
    return " ".join(item.description for each in galleries for item in each.items)


def lit(message):
    """The custom id of each enabled button, by label."""
    return {
        each.label: each.custom_id
        for each in parts(message, discord.ui.Button)
        if not each.disabled
    }


def plain(text):
    """Less the selector that keeps a suit from becoming an emoji."""
    return text.replace("\ufe0e", "")


def private(result):
    """The text of an answer, which must have been for the asker's eyes only."""
    messages = [result.response] if result.ephemeral else []
    messages += result.followups
    assert messages, "there was no private answer"
    assert all(message.ephemeral for message in messages)
    return plain("\n".join(message.content for message in messages))


class Room:
    def __init__(self, env, database):
        self.env, self.database = env, database
        self.members = {}
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("blackjack")
        self.alice, self.bob, self.carol = map(self.member, ["Alice", "Bob", "Carol"])
        role = self.guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))
        self.manager = self.guild.add_member(env.create_user("Manager"), roles=[role])

    def member(self, name):
        member = self.guild.add_member(self.env.create_user(name))
        self.members[member.id] = member
        return member

    @property
    def table(self):
        return [message for message in self.channel.history() if message.flags.components_v2][-1]

    @property
    def text(self):
        return text_of(self.table)

    @property
    def buttons(self):
        return lit(self.table)

    @property
    def pings(self):
        """Whom each of the bot's plain messages in the channel would notify."""
        sent = [m for m in self.channel.history() if m.author.bot and not m.flags.components_v2]
        return [user.id for message in sent for user in message.mentions]

    def line(self, member):
        """A member's first line, with its small print and what a screen reader adds of chips."""
        body = self.text.split("\n", 1)[1]
        seats = list(dict.fromkeys(re.findall(r"(?m)^(?:▶ )?(<@\d+>)", body)))
        held = re.findall(r"Seat \d: (.+?)(?:;|\. )", alt_text_of(self.table))
        lines = re.sub(r"(?m)(^(?:▶ )?<@.*)\n-# (?=[a-z\d])", r"\1 · ", body).splitlines()
        line = next(line for line in lines if member.mention in line)
        if held and member.mention in seats and "** · bet " not in line:
            money = held[seats.index(member.mention)]
            return re.sub(r"^(.+? · .+?)(?= · (?!insurance)|$)", rf"\1 · {money}", line, count=1)
        return line

    async def more(self, member):
        return private(await self.click(member, "More"))

    def bankroll(self, member):
        return rigging.bankroll(self.database, self.guild.id, member.id)

    def stack(self, *hands, dealer, then=""):
        rigging.stack_shoe(self.database, self.channel.id, *hands, dealer=dealer, then=then)

    async def slash(self, member, name, **options):
        return await member.slash(self.channel, f"blackjack {name}", **options)

    async def ask(self, member, name, **options):
        return private(await self.slash(member, name, **options))

    async def admin(self, name, **options):
        return private(await self.manager.slash(self.channel, f"blackjack-admin {name}", **options))

    def role(self, name, *members, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        for member in members:
            self.env.backend.get_guild(self.guild.id).members[member.id].role_ids.append(role.id)
        return role

    async def allow(self, **choices):
        form = await self.manager.slash(self.channel, "blackjack-admin access")
        return private(await self.manager.submit_modal(form, choices))

    async def confirm(self, name, **options):
        """Run a manager's command, and click the first button of its answer."""
        asked = await self.manager.slash(self.channel, f"blackjack-admin {name}", **options)
        first = asked.response.components[0]["components"][0]
        await self.manager.click(asked.response, label=first["label"])
        return private(asked)

    def is_archived(self, thread):
        return self.env.backend.get_channel(thread.id).thread_metadata.archived

    async def start(self, **options):
        return await self.slash(self.alice, "start", **options)

    async def click(self, member, label):
        """Tap one of the table's buttons. Leave is under More."""
        if label == "Leave":
            return await member.click((await self.click(member, "More")).response, label=label)
        return await member.click(self.table, label=label)

    async def bet(self, member, amount, lucky_word=""):
        modal = await self.click(member, "Bet…")
        return await member.submit_modal(modal, {"amount": str(amount), "lucky_word": lucky_word})

    async def deal(self, *hands, dealer, then="", bet="100", **options):
        """Open a table and deal these hands to Alice, Bob and Carol."""
        await self.start(**options)
        self.stack(*hands, dealer=dealer, then=then)
        for member in [self.alice, self.bob, self.carol][: len(hands)]:
            await self.bet(member, bet)
        if "Deal" in self.buttons:
            await self.click(self.alice, "Deal")

    async def forget(self, member):
        question = await self.slash(member, "forget-me")
        return await member.click(question.response, label="Delete my data")

    async def all_stay(self):
        while found := re.search(r"▶ <@(\d+)>", self.text):
            await self.wait(1)  # or a second split hand's Stay would be a double tap
            await self.click(self.members[int(found[1])], "Stay")

    def send(self, member, data, kind=3, message=None):
        """Deliver an interaction without waiting, as a slow or impatient client would."""
        backend, where = (
            self.env.backend,
            {"channel_id": self.channel.id, "guild_id": self.guild.id},
        )
        record, payload = base_payload(backend, type=kind, user_id=member.id, data=data, **where)
        if kind == 3:
            stored = message or backend.get_message(self.channel.id, self.table.id)
            record.source_message_id = stored.id
            payload["message"] = dict(serializers.message_payload(backend, stored))
        backend.emit("INTERACTION_CREATE", payload)
        return InteractionResult(self.env, record)

    async def press(self, *clicks, message=None):
        """Press buttons by custom id, all at the same instant, however stale they are."""
        results = [
            self.send(member, {"custom_id": custom_id, "component_type": 2}, message=message)
            for member, custom_id in clicks
        ]
        await self.env.settle()
        assert all(result.acknowledged for result in results)
        return results

    async def wait(self, seconds):
        while seconds > 1_800:
            await self.env.advance_time(1_800)
            seconds -= 1_800
        # simcord runs an overdue timer a microsecond late, which shifts the deadlines after it.
        await self.env.advance_time(seconds + 1e-5)

    async def restart(self, down_s=0):
        await self.env.bot.finish()
        await self.wait(down_s)
        await self.env.restart_bot(on_simulated_time(BlackjackBot(self.database), self.env))


_ONLY_BY_WAITING = ("bot.store.job", "asyncio.timeouts")


class _Env(simcord.Env):
    async def _settle_internal(self, *args, timeout=None, **more):
        """simcord gives a bot five seconds to start, which a busy machine can take."""
        return await super()._settle_internal(*args, timeout=_SETTLE_S, **more)

    def _schedule_timer(self, record, callback, *details):
        """simcord fires a timer in real time too, which on a busy machine would move the clock."""
        if getattr(callback, "__module__", "") not in _ONLY_BY_WAITING:
            super()._schedule_timer(record, callback, *details)


@asynccontextmanager
async def open_room(database):
    env = _Env(BlackjackBot(database), shard_count=1, settle_timeout=_SETTLE_S)
    on_simulated_time(env.bot, env)
    await env.start()
    try:
        yield Room(env, database)
        await env.settle()  # simcord takes work that a shutdown cuts short for an error
    finally:
        await env.bot.finish()
        await env.shutdown()
    env.raise_errors()
