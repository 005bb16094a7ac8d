"""The commands that show and change a server's settings."""

from functools import partial
from typing import Any

from discord import Role
from discord.app_commands import Choice, Range, choices, describe, locale_str

from bot.casino import access
from bot.casino.markup import channels
from bot.casino.requests import RefusedError
from bot.casino.settings import LANGUAGES
from bot.casino.table import house_rules
from bot.features.settings import forms, words
from bot.features.settings import rules as configure
from bot.ids import Action, custom_id
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.interactions.house_rules import tell_the_edge
from bot.interactions.options import Amount, AmountOrNone, one_of, settings_from, with_rules
from bot.publisher import members
from bot.render import rules_form
from bot.text.commands import listed
from game.words import phrase

feature = Feature()

_AUTOMATIC = "auto"
_LANGUAGES = [
    Choice(name=locale_str(name, as_it_is=True), value=code) for code, name in LANGUAGES.items()
]


@feature.command(
    "settings", listed("See this server's settings, or change the ones that you give"), staff=True
)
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
    call: Call,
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
    await save(call, changes)


async def save(call: Call, changes: dict[str, Any]) -> None:
    current = await call.change(configure.change, changes)
    await call.reply.tell(words.server_settings(call.say, current, bool(changes)))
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


@feature.command(
    "access", listed("Limit play to channels or roles; name staff and a log"), staff=True
)
async def ask_about_access(call: Call) -> None:
    access.check_manager(call.request)
    await call.reply.ask(forms.access(call.say, await call.read(configure.change, {})))


@feature.button(Action.ACCESS, staff=True)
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


@feature.command(
    "house-rules", listed("Choose this server's payout, doubles, splits and more"), staff=True
)
async def ask_about_house_rules(call: Call) -> None:
    rules = (await call.read(configure.change, {})).unlimited_rules()
    await call.reply.ask(rules_form.ask(call.say, custom_id(Action.VARY_SERVER), rules))


@feature.button(Action.VARY_SERVER, staff=True)
async def save_house_rules(call: Call) -> None:
    changes = house_rules.for_server(
        await call.read(configure.change, {}), rules_form.read(call.form)
    )
    await tell_the_edge(call, (await call.change(configure.change, changes)).unlimited_rules())
    await _bind_open_tables(call)


@feature.command(
    "rewards", listed("Set the daily chips, seasons and the champion's role"), staff=True
)
@describe(
    daily=listed("Amount from /blackjack daily, or 0 for none"),
    daily_cap=listed("The most that a streak of days makes it, or 0 for no streaks"),
    season=listed("When a season ends; a monthly one is announced in this channel"),
    champion_role=listed(
        "A role with no permissions for the season's winner, or @everyone for none"
    ),
)
@choices(season=one_of(listed("By hand"), listed("Monthly")))
async def rewards(
    call: Call,
    daily: AmountOrNone | None = None,
    daily_cap: AmountOrNone | None = None,
    season: str | None = None,
    champion_role: Role | None = None,
) -> None:
    changes = settings_from({}, {"daily": daily, "daily_cap": daily_cap})
    if season:
        changes["monthly"] = season == "Monthly"
    if changes.get("monthly"):
        access.check_bot_can_post(call.request)
        changes["season_channel"] = call.request.place.channel_id
    if champion_role:
        changes["champion_role"] = 0 if champion_role.is_default() else champion_role.id
    if role_id := changes.get("champion_role"):
        server = await call.read(configure.change, {})
        if why := members.objection_to_role(call.reply.interaction.guild, role_id, server):
            raise RefusedError(why)
    await save(call, changes)
    if role_id and (doubt := members.doubt_about_role(call.reply.interaction.guild)):
        await call.reply.tell(doubt)
