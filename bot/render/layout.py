"""Components, built as the JSON that Discord takes.

discord.py's own classes for them cost a tenth of a click, and nothing here has a callback:
a feature's handler acts on the custom id alone, so a restart loses nothing.
"""

import io
from collections.abc import Sequence
from enum import IntEnum
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

from discord import AllowedMentions, ButtonStyle, File, Object, ui

from bot.ids import custom_id

Part = dict[str, Any]
NO_PINGS = AllowedMentions.none()
_ROW, _GREYED = 5, ButtonStyle.secondary.value


class Edge(IntEnum):
    """The colour down a container's side."""

    GREEN = 0x23A55A
    GOLD = 0xF0C05A
    RED = 0xDA373C
    BLUE = 0x5865F2
    GREY = 0x80848E


class Upload(NamedTuple):
    name: str
    data: bytes
    description: str | None = None

    def file(self) -> File:
        """Make a fresh file, since sending one uses it up."""
        return File(io.BytesIO(self.data), self.name, description=self.description)


def as_post(view: ui.View | ui.LayoutView, upload: Upload | None) -> dict[str, Any]:
    """Make the arguments that send a new message. They serve for one try, as a file does."""
    return {"view": view, "files": [upload.file()] if upload else [], "allowed_mentions": NO_PINGS}


def as_edit(view: ui.View | ui.LayoutView | None, upload: Upload | None) -> dict[str, Any]:
    """Make the arguments that rewrite a message, and drop any file that it had."""
    files = [upload.file()] if upload else []
    return {"view": view, "attachments": files, "allowed_mentions": NO_PINGS}


def only(*user_ids: int) -> AllowedMentions:
    """Let a message notify these users and nobody else."""
    mentions = AllowedMentions.none()
    # As text, which is how Discord's schema has an id.
    mentions.users = [cast(Object, SimpleNamespace(id=str(each))) for each in user_ids]
    return mentions


def button(
    label: str,
    action: str,
    *numbers: int,
    style: ButtonStyle = ButtonStyle.secondary,
    enabled: bool = True,
) -> Part:
    return {
        "type": 2,
        "style": style.value if enabled else _GREYED,
        "disabled": not enabled,
        "label": label,
        "custom_id": custom_id(action, *numbers),
    }


def menu(placeholder: str, action: str, labels: dict[str, str], *numbers: int) -> Part:
    options = [{"value": value, "label": label} for value, label in labels.items()]
    return {
        "type": 3,
        "custom_id": custom_id(action, *numbers),
        "placeholder": placeholder,
        "options": options,
    }


def member_menu(placeholder: str, action: str) -> Part:
    return {"type": 5, "custom_id": custom_id(action), "placeholder": placeholder}


def row(parts: Sequence[Part]) -> Part:
    return {"type": 1, "components": parts}


def text(content: str) -> Part:
    return {"type": 10, "content": content}


def picture(name: str, description: str | None) -> Part:
    item = {"media": {"url": f"attachment://{name}"}, "description": description}
    return {"type": 12, "items": [item]}


def container(parts: list[Part], edge: Edge) -> Part:
    return {"type": 17, "accent_color": edge.value, "components": parts}


class Rows(ui.View):
    """What goes under a plain message. Each group starts a new row."""

    def __init__(self, *groups: Sequence[Part]) -> None:
        super().__init__(timeout=None)
        self.rows = [row(g[n : n + _ROW]) for g in groups for n in range(0, len(g), _ROW)]
        self.stop()

    def to_components(self) -> list[Part]:
        return self.rows


class Box(ui.LayoutView):
    """A whole message in one `container`."""

    def __init__(self, whole: Part) -> None:
        super().__init__(timeout=None)
        self._whole = whole
        self.stop()

    def has_components_v2(self) -> bool:
        return True

    def to_components(self) -> list[Part]:
        return [self._whole]
