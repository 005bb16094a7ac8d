"""The forms that open a table in a thread, and invite to it."""

from discord import ui

from bot.casino.settings import Settings
from bot.ids import Action, custom_id
from bot.render.forms import field, form, select
from bot.text.language import Language
from game.house_rules import HOUSE_RULES
from game.rules import PRESETS, name_of

MOST_PICKED = 6


def _invited(say: Language, description: str | None, *, required: bool) -> ui.Label[ui.Modal]:
    control = ui.UserSelect[ui.Modal](
        custom_id="invited", min_values=int(required), max_values=MOST_PICKED, required=required
    )
    return field(say("Invite"), description, control)


def new_table(say: Language, server: Settings, is_bound: bool) -> ui.Modal:
    fixed = server.chosen if is_bound else {}
    presets = [PRESETS[fixed["rules"]]] if "rules" in fixed else PRESETS.values()
    (pace,) = (rule for rule in HOUSE_RULES if rule.field == "together")
    usual = pace.in_force(server.unlimited_rules())
    paces = [usual] if pace.field in fixed else pace.choices
    return form(
        say("New table"),
        custom_id(Action.OPEN_TABLE),
        field(
            say("Rules"),
            None,
            select(
                "rules", {each.name: say.value(name_of(each)) for each in presets}, server.rules
            ),
        ),
        field(
            say("Pace"),
            None,
            select("pace", {each.label.text: say(each.label) for each in paces}, usual.label.text),
        ),
        field(
            say("Who can play"),
            None,
            select(
                "who", {"Public": say("Anyone"), "Private": say("Only those I invite")}, "Public"
            ),
        ),
        _invited(say, say("For a private table. More invites others later."), required=False),
    )


def invite(say: Language, table_id: int) -> ui.Modal:
    who = _invited(say, None, required=True)
    return form(say("Invite"), custom_id(Action.INVITE, table_id), who)
