"""The commands for what players come back for: the daily chips and seasons."""

from discord import Interaction, Role
from discord.app_commands import choices, command, describe

from bot.casino import access
from bot.casino.requests import RefusedError
from bot.casino.server import configure, seasons
from bot.interactions.admin.settings import save
from bot.interactions.admin.staff import managing
from bot.interactions.call import Call
from bot.interactions.options import AmountOrNone, Commands, one_of, settings_from
from bot.publisher import members
from bot.render import components, season_text
from bot.render.ids import Action
from bot.text.commands import listed
from game.words import phrase


@command(description=listed("Set the daily chips, seasons and the champion's role"))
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
    interaction: Interaction,
    daily: AmountOrNone | None = None,
    daily_cap: AmountOrNone | None = None,
    season: str | None = None,
    champion_role: Role | None = None,
) -> None:
    changes = settings_from({}, {"daily": daily, "daily_cap": daily_cap})
    async with managing(interaction) as call:
        if season:
            changes["monthly"] = season == "Monthly"
        if changes.get("monthly"):
            access.check_bot_can_post(call.request)
            changes["season_channel"] = call.request.place.channel_id
        if champion_role:
            changes["champion_role"] = 0 if champion_role.is_default() else champion_role.id
        if role_id := changes.get("champion_role"):
            server = await call.read(configure.change, {})
            if why := members.objection_to_role(interaction.guild, role_id, server):
                raise RefusedError(why)
        await save(call, changes)
        if role_id and (doubt := members.doubt_about_role(interaction.guild)):
            await call.reply.tell(doubt)


@command(
    name="end-season", description=listed("Announce the podium and start all bankrolls afresh")
)
async def ask_to_end(interaction: Interaction) -> None:
    async with managing(interaction) as call:
        number, say = await call.read(seasons.number_to_end), call.say
        access.check_bot_can_post(call.request)
        choice = components.confirmation(say, say("End the season"), Action.END_SEASON, number)
        await call.reply.tell(season_text.question(number), choice)


async def end(call: Call, number: int) -> None:
    await call.change(seasons.end, number)
    await call.announce(phrase("The season is ending. Its podium comes once no hand is in play."))


COMMANDS: Commands = [rewards, ask_to_end]
