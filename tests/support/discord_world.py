"""What the loopback Discord remembers: channels, messages and interactions."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field


class ApiError(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


class Message:
    def __init__(self, message_id, channel, body):
        self.id, self.channel = message_id, channel
        self.write(body)

    def write(self, body):
        self.body, parts = body, list(walk(body.get("components") or ()))
        self.text = "\n".join(part["content"] for part in parts if part["type"] == 10)
        self.text = self.text.replace("\ufe0e", "")  # which keeps a suit from becoming an emoji
        self.has_picture = any(part["type"] == 12 for part in parts)
        enabled = [part for part in parts if "custom_id" in part and not part.get("disabled")]
        self.buttons = {part["label"]: part["custom_id"] for part in enabled if part["type"] == 2}
        self.menus = [part for part in enabled if part["type"] != 2]
        self.written = time.monotonic()

    @property
    def actions(self):
        """The label of the first button for each action, since ids outlast any wording."""
        by_label = reversed(self.buttons.items())
        return {name.removeprefix("bj:").partition(":")[0]: label for label, name in by_label}


@dataclass
class Channel:
    id: int
    guild_id: int | None
    parent_id: int | None = None
    name: str = "table"
    user_install: bool = False  # only its user has added the app
    hidden: bool = False  # from the bot, in its server's list of channels
    messages: dict = field(default_factory=dict)
    nonces: dict = field(default_factory=dict)
    archived: bool = False
    forbidden: bool = False
    last_told: str = ""  # to anyone here privately, which may explain a failure
    writes: deque = field(default_factory=lambda: deque(maxlen=4))  # how the latest came, likewise
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def table(self):
        tables = [number for number, message in self.messages.items() if message.text]
        return self.messages[max(tables)] if tables else None

    async def shows(self, text, within_s=30):
        try:
            async with asyncio.timeout(within_s):
                while not (self.table and text in self.table.text):
                    self.changed.clear()
                    await self.changed.wait()
        except TimeoutError:
            shown, told = self.table and self.table.text, self.last_told
            raise TimeoutError(f"{text!r} is not in {shown!r}. Last told: {told!r}") from None
        return self.table.text


@dataclass
class Interaction:
    id: int
    channel: Channel
    original: Message | None
    payload: dict
    sent: float = field(default_factory=time.perf_counter)
    took_s: float | None = None  # until it was acknowledged
    callback: int | None = None
    modal: dict | None = None
    said: list = field(default_factory=list)  # privately
    sent_anew: list = field(default_factory=list)  # of that, what was no edit
    private: Message | None = None  # the last of that
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, message_id, body, *, is_an_edit=False):
        self.private = Message(message_id, self.channel, body)
        self.said.append(body.get("content") or self.private.text)
        self.channel.last_told = self.said[-1]
        if not is_an_edit:
            self.sent_anew.append(self.said[-1])
        return self.private

    def __await__(self):
        return self._in_time().__await__()

    async def _in_time(self):
        # Python 3.11's `wait_for` can swallow a cancellation, and so hang whoever cancelled.
        async with asyncio.timeout(3.2):
            await self.acknowledged.wait()
        return self

    async def answer(self, within_s=30):
        async with asyncio.timeout(within_s):
            while not self.said:
                await asyncio.sleep(0.01)
        return "\n".join(self.said)
