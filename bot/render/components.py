"""Buttons, the bet modal and the table's layout.

Each is stopped before it is sent, so discord.py keeps nothing and a restart loses nothing:
`interactions.buttons` acts on the custom id alone.
"""

from collections.abc import Iterator
from functools import lru_cache

from discord import ButtonStyle, MediaGalleryItem, ui

from bot.casino.table.frame import Frame, Scene
from bot.casino.table.play import MAX_LUCKY_WORD
from bot.casino.table.table import Wait
from bot.render.ids import Action, custom_id
from bot.render.table_text import alt_text, table_text
from bot.text.language import Language, language_for
from game import CHIP, Move, Phase, Rules, explain
from game.amounts import MAX_LENGTH
from game.legality import offered_moves
from game.words import Chips

Button = ui.Button[ui.LayoutView]
_GREEN, _GREY = 0x1F8B57, 0x5C6068
_LADDER = [1, 2, 5] + [step * 10**power for power in range(11) for step in (10, 25, 50)]
_MOVE_STYLES = {Move.HIT: ButtonStyle.success, Move.STAY: ButtonStyle.danger}


def button(
    label: str,
    action: Action,
    *numbers: int,
    style: ButtonStyle = ButtonStyle.secondary,
    enabled: bool = True,
) -> Button:
    identity = custom_id(action, *numbers)
    return ui.Button(label=label, custom_id=identity, style=style, disabled=not enabled)


def table_view(frame: Frame, picture_name: str | None) -> ui.LayoutView:
    text, say = table_text(frame), language_for(frame.locale)
    parts: list[ui.Item[ui.LayoutView]] = [ui.TextDisplay(text.title)]
    if frame.scene and picture_name:
        item = MediaGalleryItem(
            f"attachment://{picture_name}", description=alt_text(frame.scene, say)
        )
        parts.append(ui.MediaGallery(item))
    parts.append(ui.TextDisplay(text.body))
    if frame.scene and not frame.closed:
        rows = _playing_rows if frame.scene.game.phase.in_round else _betting_rows
        parts += [ui.ActionRow(*row) for row in rows(say, frame.table_id, frame.scene)]
    parts.append(ui.TextDisplay(text.footer))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*parts, accent_colour=_GREY if frame.closed else _GREEN))
    view.stop()
    return view


@lru_cache(maxsize=256)
def quick_amounts(rules: Rules, opening: int) -> list[int]:
    """Choose up to four round bets, in chips, that suit the bankroll and the limits."""
    least = rules.min_bet // CHIP
    most = rules.max_bet // CHIP if rules.max_bet else max(opening // CHIP, least * 10)
    ladder = sorted({least, most, *(step for step in _LADDER if least < step < most)})
    chosen = {
        max((step for step in ladder if step <= opening // CHIP // share), default=least)
        for share in (100, 20, 10, 4)
    }
    spare = sorted(set(ladder) - chosen, key=lambda step: (step < min(chosen), step))
    return sorted([*chosen, *spare][:4])


def _betting_rows(say: Language, table_id: int, scene: Scene) -> Iterator[list[Button]]:
    game = scene.game
    scope = table_id, game.rounds_dealt + 1
    yield [
        button(say.value(chips), Action.CHIPS, *scope, chips, style=ButtonStyle.primary)
        for chips in quick_amounts(game.rules, scene.options.money)
    ]
    yield [
        button(say("Bet…"), Action.ASK, *scope, style=ButtonStyle.primary),
        button(say("Same bet"), Action.SAME, *scope, enabled=game.rounds_dealt > 0),
        button(
            say("Deal"),
            Action.DEAL,
            *scope,
            style=ButtonStyle.success,
            enabled=scene.waiting_for is Wait.BETS,
        ),
        button(say("Leave"), Action.LEAVE, table_id),
    ]


def _playing_rows(say: Language, table_id: int, scene: Scene) -> Iterator[list[Button]]:
    game = scene.game
    scope = table_id, game.decision
    if game.phase is Phase.INSURANCE:
        yield [
            button(say("Insurance"), Action.INSURE, *scope, style=ButtonStyle.primary),
            button(say("No insurance"), Action.DECLINE, *scope),
        ]
    else:
        yield [
            button(
                say(explain.LABELS[move]),
                Action(move),
                *scope,
                style=_MOVE_STYLES.get(move, ButtonStyle.primary),
                enabled=move in game.legal_moves,
            )
            for move in sorted(offered_moves(game.rules), key=lambda move: move is not Move.HIT)
        ]
    extras = [button(say("Hint"), Action.HINT, *scope)] if scene.options.hints else []
    if not scene.rounds and len(game.seats) < game.rules.seats:
        extras.append(button(say("Join"), Action.JOIN, table_id))
    yield [*extras, button(say("Leave"), Action.LEAVE, table_id)]


def bet_modal(
    say: Language, table_id: int, round_number: int, money: int, rules: Rules
) -> ui.Modal:
    modal = ui.Modal(
        title=say("Place your bet"), custom_id=custom_id(Action.BET, table_id, round_number)
    )
    amount = ui.Label[ui.Modal](
        text=say("Amount"),
        description=say(
            "You have {money}; {limits}.", money=Chips(money), limits=explain.bet_limits(rules)
        ),
        component=ui.TextInput(
            custom_id="amount", placeholder=say("100, 1k, half or all"), max_length=MAX_LENGTH
        ),
    )
    lucky_word = ui.Label[ui.Modal](
        text=say("Lucky word"),
        description=say(
            "Optional. Your latest goes into the next shuffle you bet on, and its proof."
        ),
        component=ui.TextInput(custom_id="lucky_word", required=False, max_length=MAX_LUCKY_WORD),
    )
    modal.add_item(amount).add_item(lucky_word).stop()
    return modal


def button_row(*buttons: Button) -> ui.View:
    view = ui.View(timeout=None)
    for item in buttons:
        view.add_item(item)
    view.stop()
    return view


def pager(say: Language, action: Action, page: int, more: bool) -> ui.View | None:
    if page == 1 and not more:
        return None
    return button_row(
        button(say("Previous"), action, page - 1, enabled=page > 1),
        button(say("Next"), action, page + 1, enabled=more),
    )
