"""Use the settings panel as a manager does: by the words on it."""

import discord

from tests.support.room import parts, private


def menus(message):
    return {each.placeholder: each for each in parts(message, discord.ui.Select)}


async def choose(member, message, placeholder, label):
    menu = menus(message)[placeholder]
    (value,) = (each.value for each in menu.options if each.label == label)
    return await member.select(message, [value], custom_id=menu.custom_id)


def controls(form):
    return {each["component"]["custom_id"]: each["component"] for each in form.modal["components"]}


async def send(member, form, **changed):
    """Send a form as it was shown, but for these fields. A choice is given by its label."""
    values = {}
    for name, control in controls(form).items():
        if "options" in control:
            shown = [each["label"] for each in control["options"] if each.get("default")]
            wanted = changed.pop(name, shown)
            by_label = {each["label"]: each["value"] for each in control["options"]}
            values[name] = [
                by_label[each] for each in ([wanted] if isinstance(wanted, str) else wanted)
            ]
        elif control["type"] == discord.ComponentType.text_input.value:
            values[name] = str(changed.pop(name, control.get("value") or ""))
        else:
            values[name] = changed.pop(name, [])
    assert not changed, f"the form has no {changed}"
    return await member.submit_modal(form, values)


class Panel:
    def __init__(self, member, message):
        self.member, self.message = member, message

    @classmethod
    async def open(cls, room, *labels, member=None):
        member = member or room.manager
        shown = await member.slash(room.channel, "blackjack-admin settings")
        private(shown)
        panel = cls(member, shown.response)
        await panel.tap(*labels)
        return panel

    @property
    def text(self):
        return self.message.content

    async def tap(self, *labels):
        for label in labels:
            await self.member.click(self.message, label=label)
        return self.text

    async def choose(self, placeholder, label):
        return await choose(self.member, self.message, placeholder, label)

    async def form(self, setting):
        return await self.choose("Change a setting", setting)

    async def set(self, setting, value):
        form = await self.form(setting)
        await send(self.member, form, **dict.fromkeys(controls(form), value))
        return self.text

    async def give_back(self, setting):
        await self.choose("Give one back to its default", setting)
        return self.text
