"""Take a season through its ending, and pass on the champion's role."""

import discord

from bot.background.chores import DONE, NOW, Again
from bot.background.tools import Tools, attempt
from bot.casino import audit_log, settings
from bot.casino.audit_log import Act, Details
from bot.clock import now_ms
from bot.features.imports import queries
from bot.features.seasons import rules as seasons
from bot.features.seasons import words
from bot.publisher import members
from bot.store import seasons as rows
from bot.store import wallets
from bot.store.chores import Chore
from bot.store.seasons import Season, Stage
from bot.text.language import language_for

_LOOK_AGAIN_MS = 2_000
_ROLL_CALLS = 5


async def turn(tools: Tools, chore: Chore) -> Again:
    guild_id = chore.guild_id
    await tools.change(seasons.end_if_due, guild_id, now_ms())
    season = await tools.read(rows.current, guild_id)
    if season.stage == Stage.OPEN:
        return Again(season.ends_ms or None)
    if season.stage == Stage.ANNOUNCING:
        await _announce(tools, season)
    elif not await _is_settled(tools, season):
        return Again(now_ms() + _LOOK_AGAIN_MS)
    elif season.stage == Stage.SETTLING:
        await _call_the_roll(tools, guild_id)
        await tools.change(seasons.keep_podium, guild_id)
    else:
        while await tools.change(seasons.reset_some, guild_id, now_ms()):
            pass
    return NOW


async def _is_settled(tools: Tools, season: Season) -> bool:
    playing = await tools.read(wallets.owners_in_play, season.guild_id)
    if abs(now_ms() - season.ends_ms) >= seasons.GRACE_MS:
        for user_id in playing:
            for frame in await tools.change(seasons.cut_short, season.guild_id, user_id, now_ms()):
                await tools.dispatcher.redrawn(frame)
    return not playing and not await tools.read(queries.any_confirmed, season.guild_id)


async def _call_the_roll(tools: Tools, guild_id: int) -> None:
    """Nobody who has left the server goes on its podium."""
    asked: set[int] = set()
    for _ in range(_ROLL_CALLS):
        leaders = {row.user_id for row in await tools.read(seasons.leaders, guild_id, now_ms())}
        await members.ranked_now(tools.client, tools.database, guild_id, leaders - asked)
        asked |= leaders


async def _announce(tools: Tools, season: Season) -> None:
    guild_id = season.guild_id
    await tools.redraw_tables(guild_id)
    podium = await tools.read(rows.podium, guild_id, season.number)
    opening = (await tools.read(settings.of_server, guild_id)).money
    text = words.announcement(language_for(season.locale), season.number, podium, opening)
    posted = await tools.post(season.channel_id, guild_id ^ season.ends_ms, content=text)
    await tools.change(seasons.begin_next, guild_id, now_ms(), announced=bool(posted))


async def pass_crown(tools: Tools, chore: Chore) -> Again:
    guild_id, http = chore.guild_id, tools.client.http
    guild = tools.client.get_guild(guild_id)
    if not tools.client.is_ready() or (guild and guild.unavailable):
        return Again(now_ms() + 10_000)  # its roles are not known yet
    server = await tools.read(settings.of_server, guild_id)

    async def move(crown: rows.Crown) -> bool:
        call = http.add_role if crown.state == rows.TO_GIVE else http.remove_role
        try:
            await call(guild_id, crown.user_id, crown.role_id)
        except discord.NotFound:  # the member or the role is gone
            return crown.state == rows.TO_TAKE
        return True

    for crown in await tools.read(rows.crowns_to_move, guild_id):
        giving = crown.state == rows.TO_GIVE
        unfit = giving and members.objection_to_role(guild, crown.role_id, server)
        moved = not unfit and bool(await attempt("pass the champion's role", move(crown)))
        if not moved:
            locale = (await tools.read(rows.current, guild_id)).locale
            await tools.change(
                audit_log.record_own, guild_id, now_ms(), locale, Details(Act.NO_CROWN)
            )
        await tools.change(rows.note_moved, crown, held=giving and moved)
    return DONE
