"""Forms. Each is stopped before it is sent, and its answer is routed by custom id alone."""

from collections.abc import Mapping
from typing import Any

from discord import SelectOption, ui

from bot.casino.table.betting import MAX_LUCKY_WORD
from bot.text.language import Language
from game import CHIP, Rules, explain
from game.amounts import MAX_LENGTH
from game.words import Chips


def form(title: str, form_id: str, *labels: ui.Label[ui.Modal]) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=form_id)
    for label in labels:
        modal.add_item(label)
    modal.stop()
    return modal


def field(text: str, description: str | None, control: ui.Item[Any]) -> ui.Label[ui.Modal]:
    return ui.Label(text=text, description=description, component=control)


def bet(say: Language, form_id: str, money: int, rules: Rules, usual: int = 0) -> ui.Modal:
    return form(
        say("Place your bet"),
        form_id,
        field(
            say("Amount"),
            say(
                "You have {money}; {limits}.", money=Chips(money), limits=explain.bet_limits(rules)
            ),
            ui.TextInput(
                custom_id="amount",
                default=str(usual // CHIP) if usual else None,
                placeholder=say("100, 1k, half or all"),
                max_length=MAX_LENGTH,
            ),
        ),
        field(
            say("Lucky word"),
            say("Optional. Your latest goes into the next shuffle you bet on, and its proof."),
            ui.TextInput(custom_id="lucky_word", required=False, max_length=MAX_LUCKY_WORD),
        ),
    )


def select(name: str, labels: Mapping[str, str], chosen: str) -> ui.Select[ui.Modal]:
    options = [
        SelectOption(label=text, value=key, default=key == chosen) for key, text in labels.items()
    ]
    return ui.Select(custom_id=name, options=options)
