"""The commands that show and change a server's settings."""

from functools import partial
from typing import Any

from discord import Interaction
from discord.app_commands import Choice, Range, choices, command, describe, locale_str

from bot.casino import access
from bot.casino.markup import channels
from bot.casino.server import configure
from bot.casino.settings import LANGUAGES
from bot.casino.table import varying
from bot.interactions.admin.staff import managing
from bot.interactions.call import Call
from bot.interactions.house_rules import tell_the_edge
from bot.interactions.options import Amount, AmountOrNone, Commands, settings_from, with_rules
from bot.render import forms, manager_text, rules_form
from bot.render.ids import Action, custom_id
from bot.text.commands import listed
from game.words import phrase

_AUTOMATIC = "auto"
_LANGUAGES = [
    Choice(name=locale_str(name, as_it_is=True), value=code) for code, name in LANGUAGES.items()
]


@command(description=listed("See this server's settings, or change the ones that you give"))
@describe(
    rules=listed("The rules of a new table"),
    decks=listed("Decks in the shoe"),
    language=listed("The language of new tables, lobbies and events"),
    enforce=listed("Make what you have set binding on members"),
    min_bet=listed("Smallest bet"),
    max_bet=listed("Largest bet, or 0 for no limit"),
    money=listed("Opening bankroll"),
    money_cap=listed("The largest opening bankroll that a member may set"),
    daily=listed("Amount from /blackjack daily, or 0 for none"),
    bet_seconds=listed("Time from the first bet to the deal"),
    turn_seconds=listed("Time for each move"),
    idle_minutes=listed("Time before an idle table closes"),
    hints=listed("Offer the Hint button"),
    pictures=listed("Draw the table"),
    pings=listed("Ping a player whom others are waiting for"),
    repost=listed("Bring a table down when chat has buried it"),
)
@choices(language=[Choice(name=listed("The starter's"), value=_AUTOMATIC), *_LANGUAGES])
@with_rules
async def settings(
    interaction: Interaction,
    /,
    rules: str | None = None,
    min_bet: Amount | None = None,
    max_bet: AmountOrNone | None = None,
    money: Amount | None = None,
    money_cap: Amount | None = None,
    daily: AmountOrNone | None = None,
    bet_seconds: Range[int, 5, 300] | None = None,
    turn_seconds: Range[int, 5, 300] | None = None,
    idle_minutes: Range[int, 1, 1440] | None = None,
    hints: bool | None = None,
    pictures: bool | None = None,
    pings: bool | None = None,
    repost: bool | None = None,
    decks: Range[int, 1, 8] | None = None,
    enforce: bool | None = None,
    language: str | None = None,
    **house_rules: str | None,
) -> None:
    limits = {"min_bet": min_bet, "max_bet": max_bet}
    changes = settings_from(
        house_rules,
        limits | {"money": money, "money_cap": money_cap, "daily": daily},
        rules=rules,
        decks=decks,
        enforce=enforce,
        language="" if language == _AUTOMATIC else language,
        bet_s=bet_seconds,
        turn_s=turn_seconds,
        idle_s=idle_minutes and idle_minutes * 60,
        hints=hints,
        pictures=pictures,
        pings=pings,
        repost=repost,
    )
    async with managing(interaction) as call:
        await save(call, changes)


async def save(call: Call, changes: dict[str, Any]) -> None:
    current = await call.change(configure.change, changes)
    await call.reply.tell(manager_text.server_settings(call.say, current, bool(changes)))
    if changes:
        await _bind_open_tables(call)


async def _bind_open_tables(call: Call) -> None:
    ending = partial(configure.end_tables_beyond, request=call.request)
    if frames := await call.services.database.run(ending):
        text = phrase(
            "Tables that members had opened beyond these settings close after their round: "
            "{channels}",
            channels=channels(frame.channel_id for frame in frames),
        )
        await call.announce(text, *frames)


@command(name="access", description=listed("Limit play to channels or roles; name staff and a log"))
async def ask_about_access(interaction: Interaction) -> None:
    async with managing(interaction) as call:
        access.check_manager(call.request)
        await call.reply.ask(forms.access(call.say, await call.read(configure.change, {})))


async def save_access(call: Call) -> None:
    lists = {name: sorted(map(int, call.form.get(name, ()))) for name in ("channels", "roles")}
    single = {name: int(call.typed(name) or 0) for name in ("staff_role", "log_channel")}
    await save(call, lists | single)
    guild = call.reply.interaction.guild
    channel = guild.get_channel(single["log_channel"]) if guild else None
    if guild and guild.me and channel and not channel.permissions_for(guild.me).send_messages:
        await call.reply.tell(
            phrase(
                "I can't post in {channel} until I have **View Channel** and **Send Messages** "
                "there.",
                channel=channel.mention,
            )
        )


@command(
    name="house-rules", description=listed("Choose this server's payout, doubles, splits and more")
)
async def ask_about_house_rules(interaction: Interaction) -> None:
    async with managing(interaction) as call:
        rules = (await call.read(configure.change, {})).unlimited_rules()
        await call.reply.ask(rules_form.ask(call.say, custom_id(Action.VARY_SERVER), rules))


async def save_house_rules(call: Call) -> None:
    changes = varying.for_server(await call.read(configure.change, {}), rules_form.read(call.form))
    await tell_the_edge(call, (await call.change(configure.change, changes)).unlimited_rules())
    await _bind_open_tables(call)


COMMANDS: Commands = [settings, ask_about_house_rules, ask_about_access]
