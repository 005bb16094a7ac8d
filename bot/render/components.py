"""The table's layout, and the buttons of private answers.

Each is stopped before it is sent, so discord.py keeps nothing and a restart loses nothing:
`interactions.buttons` acts on the custom id alone.
"""

from collections.abc import Iterator
from typing import Any

from discord import ButtonStyle, MediaGalleryItem, SelectOption, ui

from bot.casino.economy.records import Play
from bot.casino.table.frame import Frame
from bot.casino.table.scene import Scene
from bot.render.buttons import Button, button, table_rows
from bot.render.ids import Action, custom_id
from bot.render.table_text import alt_text, table_text
from bot.text.language import Language, language_for

_GREEN, _GREY = 0x1F8B57, 0x5C6068


def table_view(frame: Frame, picture_name: str | None) -> ui.LayoutView:
    text, say = table_text(frame), language_for(frame.locale)
    parts: list[ui.Item[ui.LayoutView]] = [ui.TextDisplay(text.title)]
    if frame.scene and picture_name:
        item = MediaGalleryItem(
            f"attachment://{picture_name}", description=alt_text(frame.scene, say)
        )
        parts.append(ui.MediaGallery(item))
    parts.append(ui.TextDisplay(text.body))
    # Last, because a chat grows upwards: only what ends a message stays under a finger.
    if frame.scene and not frame.closed:
        parts += [ui.ActionRow(*row) for row in table_rows(say, frame.table_id, frame.scene)]
    elif frame.scene and not frame.scene.in_event:
        again = button(say("Play again"), Action.AGAIN, frame.table_id, style=ButtonStyle.success)
        parts.append(ui.ActionRow(again))
    return _boxed(parts, closed=bool(frame.closed))


def panel(text: str, *rows: list[Button]) -> ui.LayoutView:
    return _boxed([ui.TextDisplay(text), *(ui.ActionRow(*row) for row in rows)], closed=not rows)


def _boxed(parts: list[ui.Item[ui.LayoutView]], *, closed: bool) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*parts, accent_colour=_GREY if closed else _GREEN))
    view.stop()
    return view


def button_row(*buttons: ui.Item[Any]) -> ui.View:
    view = ui.View(timeout=None)
    for item in buttons:
        view.add_item(item)
    view.stop()
    return view


def confirmation(say: Language, label: str, action: Action, *numbers: int) -> ui.View:
    yes = button(label, action, *numbers, style=ButtonStyle.danger)
    return button_row(yes, button(say("Cancel"), Action.CANCEL))


def pager(say: Language, action: Action, page: int, more: bool, *scope: int) -> list[Button]:
    if page == 1 and not more:
        return []
    return [
        button(say("Previous"), action, *scope, page - 1, enabled=page > 1),
        button(say("Next"), action, *scope, page + 1, enabled=more),
    ]


def share(say: Language, action: Action, *numbers: int) -> Button:
    return button(say("Share"), action, *numbers)


def share_rounds(say: Language, plays: list[Play]) -> Iterator[Button]:
    """Plain Share is for the top round. The others are named by the end of their ids."""
    top, *others = plays
    yield share(say, Action.SHARE_ROUND, top.table_id, top.round)
    for play in others:
        label = say("Share …-{round}", round=str(play.round))
        yield button(label, Action.SHARE_ROUND, play.table_id, play.round)


def review_menu(say: Language, plays: list[Play]) -> ui.Select[ui.View]:
    options = [
        SelectOption(label=f"…-{play.round} · {say.chips(play.net, signed=True)}", value=play.id)
        for play in plays
    ]
    menu_id = custom_id(Action.REVIEW)
    return ui.Select(custom_id=menu_id, placeholder=say("Review a round"), options=options)


def more_buttons(
    say: Language, table_id: int, scene: Scene, pinged: bool | None, reader_id: int
) -> ui.View:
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
    return button_row(*buttons)
