"""Take a season through its ending."""

from bot.background.chores import NOW, Again, after
from bot.background.tools import Tools
from bot.casino import settings
from bot.clock import now_ms
from bot.features.seasons import ending, queries, rules, words
from bot.ids import Action
from bot.publisher import members
from bot.render.layout import Rows, button
from bot.store import seasons
from bot.store.chores import Chore
from bot.store.seasons import Season, Stage
from bot.text.language import language_for

_LOOK_AGAIN_MS = 2_000


async def turn(tools: Tools, chore: Chore) -> Again:
    guild_id = chore.guild_id
    await tools.change(rules.end_if_due, guild_id, now_ms())
    season = await tools.read(seasons.current, guild_id)
    if season.stage == Stage.OPEN:
        return Again(season.ends_ms or None)
    if season.stage == Stage.ANNOUNCING:
        await _announce(tools, season)
    elif not await _settle(tools, season):
        return after(_LOOK_AGAIN_MS)
    elif season.stage == Stage.SETTLING:
        await _keep_podium(tools, season)
    else:
        while await tools.change(ending.reset_some, guild_id, now_ms()):
            pass
    return NOW


async def _settle(tools: Tools, season: Season) -> bool:
    """Return the bets that are not dealt, and say whether every bankroll is at rest."""
    guild_id, overdue = season.guild_id, abs(now_ms() - season.ends_ms) >= ending.GRACE_MS
    playing = await tools.read(queries.owners_in_play, guild_id)
    for table_id in await tools.read(ending.tables_to_stop, guild_id, playing, overdue=overdue):
        if frame := await tools.change(ending.stop_table, table_id, now_ms(), overdue=overdue):
            await tools.dispatcher.redrawn(frame)
    return not playing and not await tools.read(queries.is_importing, guild_id)


async def _keep_podium(tools: Tools, season: Season) -> None:
    """Ask Discord about the leaders, and about whoever moves up, until all of them are ranked."""
    asked: set[int] = set()
    unranked: set[int] = set()
    while True:
        leaders = await tools.read(ending.leaders, season, unranked)
        if not (new := {row.user_id for row in leaders} - asked):
            break
        ranked = await members.ranked_now(tools.client, tools.database, season.guild_id, new)
        asked |= new
        unranked |= new.difference(ranked)
    await tools.change(ending.keep_podium, season.guild_id, leaders, now_ms())


async def _announce(tools: Tools, season: Season) -> None:
    guild_id, say = season.guild_id, language_for(season.locale)
    await tools.redraw_tables(guild_id)
    podium = await tools.read(queries.podium, guild_id, season.number)
    server = await tools.read(settings.of_server, guild_id)
    times_won = await tools.read(seasons.count_won, guild_id, podium[0].user_id) if podium else 0
    posted = await tools.post(
        season.channel_id,
        guild_id ^ season.ends_ms,
        content=words.announcement(say, season, podium, server, times_won),
        view=Rows([button(say("This season"), Action.SEASON, 0)]),
    )
    await tools.change(ending.begin_next, guild_id, now_ms(), announced=bool(posted))
