"""The house rules form, how its answers are read, and the edge that they come to."""

from collections.abc import Mapping
from typing import Any

from discord import SelectOption, ui

from bot.casino.requests import RefusedError
from bot.casino.table import house_rules
from bot.render import wording
from bot.render.forms import field, form, select
from bot.text.language import Language
from game import Rules, explain
from game.house_rules import HouseRule
from game.rules import PRESETS, name_of
from game.words import Phrase, phrase


def _is_a_switch(rule: HouseRule) -> bool:
    return all(isinstance(choice.value, bool) for choice in rule.choices)


def _switch_label(rule: HouseRule) -> Phrase:
    return rule.description if rule.in_form else phrase("Dealer hits soft 17")


def ask(say: Language, form_id: str, rules: Rules) -> ui.Modal:
    now, every = house_rules.shown(rules), house_rules.in_the_form()
    presets = {name: say.value(name_of(each)) for name, each in PRESETS.items()}
    fields = [
        field(
            say("Rules"),
            say("Other rules bring their own choices, but for any that you change below."),
            select("rules", presets, now["rules"]),
        )
    ]
    for rule in (rule for rule in every if not _is_a_switch(rule)):
        labels = {str(choice.value): say(choice.label) for choice in rule.choices}
        fields.append(
            field(say(rule.description), None, select(rule.field, labels, str(now[rule.field])))
        )
    switches = [
        SelectOption(label=say(_switch_label(rule)), value=rule.field, default=now[rule.field])
        for rule in filter(_is_a_switch, every)
    ]
    control = ui.Select[ui.Modal](
        custom_id="switches",
        options=switches,
        min_values=0,
        max_values=len(switches),
        required=False,
    )
    return form(say("House rules"), form_id, *fields, field(say("In force"), None, control))


def read(filled: Mapping[str, list[str]]) -> dict[str, Any]:
    every, answers = house_rules.in_the_form(), dict[str, Any]()
    offered = {
        rule.field: [c.value for c in rule.choices] for rule in every if not _is_a_switch(rule)
    }
    for name, values in ({"rules": list(PRESETS)} | offered).items():
        picked = [value for value in values if [str(value)] == filled.get(name)]
        if not picked:
            raise RefusedError(wording.UNKNOWN_BUTTON)
        answers[name] = picked[0]
    switched_on = filled.get("switches", ())
    return answers | {rule.field: rule.field in switched_on for rule in filter(_is_a_switch, every)}


def outcome(say: Language, rules: Rules, ev: float | None) -> str:
    lines = [wording.labels(say, explain.summary(rules)[:-1])]
    if ev is None:
        lines.append(say("The coach is too busy to work out their house edge just now."))
    elif ev <= 0:
        lines.append(say("**House edge: {share}** of each bet.", share=say.percent(-ev, 2)))
    else:
        lines.append(say("**Player's edge: {share}** of each bet.", share=say.percent(ev, 2)))
    if ev is not None:
        lines.append("-# " + say("On average, with the best play from a fresh shoe."))
    return "\n".join(lines)
