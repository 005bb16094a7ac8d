"""The commands that change settings at once. With no options, each opens the panel."""

from bot.casino import access
from bot.casino.requests import RefusedError
from bot.casino.setting import Page
from bot.casino.table import house_rules
from bot.features.settings import forms, options, panel, rules, words
from bot.ids import TO_SETTINGS, Action, custom_id
from bot.interactions.call import Call
from bot.render import rules_form
from bot.text.commands import listed

feature = panel.feature


@feature.command(
    "settings", listed("See this server's settings, or change the ones that you give"), staff=True
)
@options.of_command("settings")
async def settings(call: Call, /, **given: object) -> None:
    changes = options.read(given)
    await (_save(call, changes) if changes else panel.open_page(call))


@feature.command(
    "rewards", listed("Set the daily chips, seasons and the champion's role"), staff=True
)
@options.of_command("rewards")
async def rewards(call: Call, /, **given: object) -> None:
    changes = options.read(given)
    await (_save(call, changes) if changes else panel.open_page(call, Page.CHIPS))


@feature.command(
    "access", listed("Limit play to channels or roles; name staff and a log"), staff=True
)
async def ask_about_access(call: Call) -> None:
    access.check_manager(call.request)
    await call.reply.ask(forms.access(call.say, await call.read(rules.current)))


@feature.button(Action.ACCESS, staff=True)
async def save_access(call: Call, seen: int | None = None) -> None:
    await _save(call, forms.read(call.form, forms.ACCESS_KEYS), seen)


@feature.command(
    "house-rules", listed("Choose this server's payout, doubles, splits and more"), staff=True
)
async def ask_about_house_rules(call: Call) -> None:
    server = await call.read(rules.current)
    form_id = custom_id(Action.VARY_SERVER, rules.stamp(server, house_rules.keys_for(server)))
    form = rules_form.ask(call.say, form_id, server.unlimited_rules(), server.house_rules)
    await call.reply.ask(form)


@feature.button(Action.VARY_SERVER, staff=True)
async def save_house_rules(call: Call, seen: int | None = None) -> None:
    changes = house_rules.for_server(await call.read(rules.current), rules_form.read(call.form))
    await _save(call, changes, seen, with_edge=True)


async def _save(
    call: Call, changes: rules.Changes, seen: int | None = None, *, with_edge: bool = False
) -> None:
    try:
        changes = await panel.vetted(call, changes)
        made = await call.change(rules.change, changes, seen, panel.categories(call))
    except RefusedError as refusal:
        await call.read(rules.current)  # which refuses, with no offer, one who has no panel
        raise RefusedError(refusal.why, TO_SETTINGS) from None
    lines = words.receipt(call.say, made, made.keys if with_edge else list(changes))
    if with_edge:
        lines += await panel.edges(call, made)
    lines += [*panel.doubts(call, made), *panel.lacking(call, made.new)]
    await call.reply.tell("\n".join(lines), call.offering(TO_SETTINGS))
