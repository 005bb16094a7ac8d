"""A table's message, and the buttons of private answers."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.casino.economy.records import Play
from bot.casino.table.frame import Frame
from bot.ids import Action, Offer
from bot.render import layout
from bot.render.buttons import table_rows
from bot.render.layout import Box, Edge, Part, Upload, button
from bot.render.table_text import table_text
from bot.text.language import Language, language_for


def table(frame: Frame, picture: Upload | None) -> Box:
    text, say = table_text(frame, pictured=bool(picture)), language_for(frame.locale)
    shown = [layout.picture(picture.name, picture.description)] if picture else []
    parts = [layout.text(text.title), *shown, layout.text(text.body)]
    # Last, because a chat grows upwards: only what ends a message stays under a finger.
    for row in table_rows(say, frame.table_id, frame.scene) if frame.scene else ():
        parts.append(layout.row(offered(say, *row)))
    return Box(layout.container(parts, text.edge))


def panel(text: str, *rows: list[Part]) -> Box:
    edge = Edge.GREEN if rows else Edge.GREY
    return Box(layout.container([layout.text(text), *map(layout.row, rows)], edge))


def offered(say: Language, *offers: Offer) -> list[Part]:
    return [
        button(
            say(each.label),
            each.action,
            *each.numbers,
            style=ButtonStyle[each.style],
            enabled=each.enabled,
        )
        for each in offers
    ]


def pager(say: Language, action: str, page: int, more: bool, *scope: int) -> list[Part]:
    if page == 1 and not more:
        return []
    return [
        button(say("Previous"), action, *scope, page - 1, enabled=page > 1),
        button(say("Next"), action, *scope, page + 1, enabled=more),
    ]


def share(say: Language, action: str, *numbers: int) -> Part:
    return button(say("Share"), action, *numbers)


def share_rounds(say: Language, plays: list[Play]) -> Iterator[Part]:
    """Plain Share is for the top round. The others are named by their numbers on the page."""
    top, *others = plays
    yield share(say, Action.SHARE_ROUND, top.table_id, top.round)
    for number, play in enumerate(others, 2):
        label = say("Share {number}", number=number)
        yield button(label, Action.SHARE_ROUND, play.table_id, play.round)


def review_menu(say: Language, plays: list[Play]) -> Part:
    labels = {p.id: f"{n}. {say.chips(p.net, signed=True)}" for n, p in enumerate(plays, 1)}
    return layout.menu(say("Review a round"), Action.REVIEW, labels)
