"""A table's message, and the buttons of private answers."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.casino.economy.records import Play
from bot.casino.table.frame import Frame
from bot.casino.table.scene import Scene
from bot.ids import Action, Offer
from bot.render import layout
from bot.render.buttons import table_rows
from bot.render.layout import Box, Part, Rows, Upload, button
from bot.render.table_text import table_text
from bot.text.language import Language, language_for


def table(frame: Frame, picture: Upload | None) -> Part:
    text, say = table_text(frame), language_for(frame.locale)
    shown = [layout.picture(picture.name, picture.description)] if picture else []
    parts = [layout.text(text.title), *shown, layout.text(text.body)]
    # Last, because a chat grows upwards: only what ends a message stays under a finger.
    if frame.scene and not frame.closed:
        parts += map(layout.row, table_rows(say, frame.table_id, frame.scene))
    elif frame.scene and not frame.scene.in_event:
        again = button(say("Play again"), Action.AGAIN, frame.table_id, style=ButtonStyle.success)
        parts.append(layout.row([again]))
    return layout.container(parts, closed=bool(frame.closed))


def panel(text: str, *rows: list[Part]) -> Box:
    return Box(layout.container([layout.text(text), *map(layout.row, rows)], closed=not rows))


def confirmation(say: Language, label: str, action: str, *numbers: int) -> Rows:
    yes = button(label, action, *numbers, style=ButtonStyle.danger)
    return Rows([yes, button(say("Cancel"), Action.CANCEL)])


def offered(say: Language, *offers: Offer) -> list[Part]:
    return [
        button(say(each.label), each.action, *each.numbers, style=ButtonStyle[each.style])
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
    """Plain Share is for the top round. The others are named by the end of their ids."""
    top, *others = plays
    yield share(say, Action.SHARE_ROUND, top.table_id, top.round)
    for play in others:
        label = say("Share …-{round}", round=str(play.round))
        yield button(label, Action.SHARE_ROUND, play.table_id, play.round)


def review_menu(say: Language, plays: list[Play]) -> Part:
    labels = {play.id: f"…-{play.round} · {say.chips(play.net, signed=True)}" for play in plays}
    return layout.menu(say("Review a round"), Action.REVIEW, labels)


def more_buttons(
    say: Language, table_id: int, scene: Scene, pinged: bool | None, reader_id: int
) -> Rows:
    buttons = [
        button(say("Rules"), Action.SOLO_HELP if scene.solo else Action.HELP),
        button(say("Daily"), Action.DAILY),
        button(say("History"), Action.MY_ROUNDS),
        button(say("Fairness"), Action.FAIRNESS, table_id),
    ]
    if scene.solo:
        buttons.append(button(say("Prove this shoe"), Action.REVEAL, table_id))
    elif pinged is not None:
        toggle = say("Turn my pings off") if pinged else say("Turn my pings on")
        buttons.append(button(toggle, Action.PINGS, int(not pinged)))
    if scene.varier == reader_id:
        buttons.append(
            button(say("House rules"), Action.ASK_TO_VARY, table_id, style=ButtonStyle.primary)
        )
    if scene.inviter == reader_id:
        buttons.append(
            button(say("Invite"), Action.ASK_INVITE, table_id, style=ButtonStyle.primary)
        )
    return Rows(buttons)
