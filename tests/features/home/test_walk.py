"""Tap every button that the home menu leads to, and find no dead end and no programmer's word."""

import re
from collections import deque
from typing import NamedTuple

import discord
import pytest

from bot.ids import Action
from tests.features.settings.conftest import proper_names  # noqa: F401
from tests.support.pages import home
from tests.support.room import parts, text_of

_MARKUP = re.compile(r"<[@#t][^>]*>|https?://\S+")
_RAW = re.compile(r"\b[a-z]+_[a-z_]+\b|soft17|\d{17}|\{\w*\}|bj:|\bNone\b|Array shoe")
_DANGER = discord.ButtonStyle.danger


class Tap(NamedTuple):
    label: str
    custom_id: str
    value: str | None = None  # picked from a menu
    is_final: bool = False  # it cannot be undone, so it waits for the rest

    @property
    def action(self):
        return self.custom_id.split(":")[1]

    @property
    def key(self):
        """What makes two taps the same, whatever question, round or amount they name."""
        return self.action, re.sub(r"[-+\d,.]+", "", self.label)


def taps_on(message):
    found = [
        Tap(each.label, each.custom_id, is_final=each.style is _DANGER)
        for each in parts(message, discord.ui.Button)
        if each.custom_id and not each.disabled
    ]
    if message.flags.components_v2 and "More" in (each.label for each in found):
        return [each for each in found if each.label == "More"]  # play has tests of its own
    for menu in parts(message, discord.ui.Select):
        found += [Tap(each.label, menu.custom_id, each.value) for each in menu.options[:3]]
    return found


def words_in(data):
    """Whatever a reader sees of a form or of a message's components."""
    if isinstance(data, list):
        return [text for each in data for text in words_in(each)]
    if not isinstance(data, dict):
        return []
    own = [data.get(key) for key in ("title", "label", "description", "placeholder", "content")]
    return [*filter(None, own), *words_in(list(data.values()))]


class Walk:
    def __init__(self, room, member):
        self.room, self.member = room, member
        self.faults, self.tapped, self.leads_to = [], set(), {}
        self.left_the_page = set()  # taps that were answered in a new private message

    async def run(self):
        page = await home(self.room, self.member)
        waiting, final = deque([Tap("Home", "bj:home")]), deque()
        has_rested = False
        while waiting or final:
            if not waiting and not has_rested:
                await self.room.wait(86_500)  # so that no hand is left in play
                page, has_rested = await home(self.room, self.member), True
            tap = (waiting or final).popleft()
            if tap.key in self.tapped:
                continue
            self.tapped.add(tap.key)
            if page.flags.components_v2:  # a hand has taken its place
                page = await home(self.room, self.member)
            for each in await self.follow(tap, page):
                (final if each.is_final else waiting).append(each)
        self.check_ways_back()
        self.check_menus_are_replaced()

    async def follow(self, tap, page):
        """Tap as if from this page, and return the taps that the answer offers."""
        room, data = self.room, {"custom_id": tap.custom_id, "component_type": 2}
        if tap.value:
            data |= {"component_type": 3, "values": [tap.value]}
        stored = room.env.backend.get_message(room.channel.id, page.id)
        result = room.send(self.member, data, message=stored)
        await room.env.settle()
        await room.wait(2)  # or the next could be taken for a double tap
        answers = [each for each in (result.response, *result.followups) if each and each.ephemeral]
        seen = words_in(result.modal)
        for answer in answers:
            seen += [answer.content or "", *words_in(answer.components)]
        if raw := _RAW.findall(_MARKUP.sub("", "\n".join(seen))):
            self.faults.append(f"{tap.custom_id} shows {raw}")
        if any("don't know that button" in text or "went wrong" in text for text in seen):
            self.faults.append(f"{tap.custom_id} does not work")
        offered = [each for answer in answers for each in taps_on(answer)]
        if answers and not offered:
            said = answers[0].content or text_of(answers[0])
            self.faults.append(f"{tap.custom_id} is a dead end: {said[:80]}")
        if answers and page.id not in (each.id for each in answers):
            self.left_the_page.add(tap.key)
        if offered:
            self.leads_to[tap.key] = {each.key for each in offered}
        return offered

    def check_ways_back(self):
        back = {key for key in self.tapped if key[0] == Action.HOME}
        while nearer := {key for key, on in self.leads_to.items() if on & back} - back:
            back |= nearer
        self.faults += [f"{key} never leads home" for key in self.leads_to.keys() - back]

    def check_menus_are_replaced(self):
        menus = (on for (action, _), on in self.leads_to.items() if action.startswith(Action.HOME))
        piled_up = set().union(*menus) & self.left_the_page
        self.faults += [f"{key} adds a page" for key in piled_up if key[0] != Action.TABLE_HERE]


@pytest.mark.usefixtures("proper_names")
@pytest.mark.parametrize("who", ["alice", "manager"])
async def test_no_button_is_a_dead_end_or_shows_a_raw_key(room, who):
    member = room.alice = getattr(room, who)
    await room.deal("10 6", dealer="10 8")
    await room.click(member, "Stay")
    await room.ask(member, "end")
    walk = Walk(room, member)
    await walk.run()
    assert not walk.faults, "\n".join(walk.faults)
    reached = {action for action, _ in walk.tapped}
    assert {Action.TRAIN_MOVE, Action.REVIEW, Action.BREAK, Action.FORGET} <= reached
    has_panel = Action.SET_UP in room.env.bot.services.buttons
    assert (Action.SET_UP in reached) == (who == "manager" and has_panel)
