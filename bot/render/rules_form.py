"""The house rules form, how its answers are read, and the edge that they come to."""

from collections.abc import Mapping
from typing import Any

from discord import SelectOption, ui

from bot.casino.requests import RefusedError
from bot.casino.settings import SETTINGS
from bot.casino.table import house_rules
from bot.render import wording
from bot.render.forms import field, form, select
from bot.text.language import Language
from game import VEGAS, Rules, explain
from game.house_rules import Choice, HouseRule
from game.rules import PRESETS, name_of
from game.words import phrase

_USUAL = "usual"


def _is_a_switch(rule: HouseRule) -> bool:
    return all(isinstance(choice.value, bool) for choice in rule.choices)


def _id(rule: HouseRule, choice: Choice) -> str:
    if not _is_a_switch(rule):
        return str(choice.value)
    return rule.field if choice.value else f"no_{rule.field}"


def ask(
    say: Language, form_id: str, rules: Rules, chosen: Mapping[str, Any] | None = None
) -> ui.Modal:
    """Show a preset, and the house rules `chosen` on top of it, or else those that differ."""
    chosen = house_rules.departures(rules) if chosen is None else chosen
    presets = {name: say.value(name_of(each)) for name, each in PRESETS.items()}
    preset = select("rules", presets, PRESETS.get(rules.name, VEGAS).name)
    note = say("Classic has no blackjack, double, split or surrender to vary.")
    fields, switches = [field(say("Rules"), note, preset)], list[SelectOption]()
    for rule in house_rules.in_the_form(rules):
        name = SETTINGS[rule.field].label
        picked = [_id(rule, each) for each in rule.choices if each.value == chosen.get(rule.field)]
        if _is_a_switch(rule):
            switches += (
                SelectOption(
                    label=say("{setting}: {value}", setting=name, value=each.label),
                    value=_id(rule, each),
                    default=_id(rule, each) in picked,
                )
                for each in rule.choices
            )
        else:
            labels = {_id(rule, each): say(each.label) for each in rule.choices}
            labels = {_USUAL: say("As the rules above have it"), **labels}
            fields.append(field(say(name), None, select(rule.field, labels, [*picked, _USUAL][0])))
    control = ui.Select[ui.Modal](
        custom_id="switches",
        options=switches,
        min_values=0,
        max_values=len(switches),
        required=False,
    )
    others = field(say("Other changes"), say("The rest is as the rules above have it."), control)
    return form(say("House rules"), form_id, *fields, others)


def read(filled: Mapping[str, list[str]]) -> dict[str, Any]:
    """Return the preset, and each house rule that was chosen on top of it."""
    answers: dict[str, Any] = {"rules": next(iter(filled.get("rules", ())), None)}
    if answers["rules"] not in PRESETS:
        raise RefusedError(wording.UNKNOWN_BUTTON)
    for rule in house_rules.in_the_form():
        sent = filled.get("switches" if _is_a_switch(rule) else rule.field, ())
        picked = [each.value for each in rule.choices if _id(rule, each) in sent]
        if len(picked) > 1:
            raise RefusedError(
                phrase(
                    "You picked both answers for **{setting}**. Pick one, or neither.",
                    setting=SETTINGS[rule.field].label,
                )
            )
        if picked:
            answers[rule.field] = picked[0]
    return answers


def edge(say: Language, ev: float | None) -> str:
    if ev is None:
        return say("The coach is too busy to work out their house edge just now.")
    if ev <= 0:
        return say("**House edge: {share}** of each bet.", share=say.percent(-ev, 2))
    return say("**Player's edge: {share}** of each bet.", share=say.percent(ev, 2))


def outcome(say: Language, rules: Rules, ev: float | None) -> str:
    lines = [wording.labels(say, explain.summary(rules)[:-1]), edge(say, ev)]
    if ev is not None:
        lines.append("-# " + say("On average, with the best play from a fresh shoe."))
    return "\n".join(lines)
