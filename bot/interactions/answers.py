"""Answers that both a command and a button give, and the same answers shared with the channel."""

from contextlib import suppress
from functools import partial

from discord import InteractionResponseType

from bot.casino.economy import bankrolls, leaderboards, records, self_service, sharing
from bot.casino.markup import date, mention
from bot.casino.requests import RefusedError
from bot.casino.server import seasons
from bot.casino.table import lifecycle
from bot.casino.table.frame import Frame
from bot.interactions.call import Call
from bot.publisher import members
from bot.render import components, guides, proofs, reports, season_text
from bot.render.ids import Action
from bot.render.layout import Rows, Upload, button
from bot.render.picture.chart import draw_bankroll
from game.words import Chips, phrase

Page = tuple[str, Rows]
_ROLL_CALLS = 3
_SHARED = {Action.RICHEST: Action.SHARE_RICHEST, Action.WINNERS: Action.SHARE_WINNERS}


async def help(call: Call, *, solo: bool = False) -> None:
    say, table = call.say, await call.read(lifecycle.solo_rules if solo else lifecycle.rules_here)
    privacy = Rows([button(say("Privacy"), Action.PRIVACY)])
    await call.reply.tell(guides.help_text(say, table, call.services.public_url), privacy)


async def daily(call: Call) -> None:
    await call.reply.tell(reports.daily(await call.change(bankrolls.claim_daily)))
    await call.redraw_tables_of(call.request.user_id)


async def proof(call: Call, shoe: records.Revealed) -> None:
    upload = Upload(f"proof-{shoe.first_round}.json", shoe.file.encode())
    await call.reply.tell(proofs.proof(call.say, shoe, call.services.public_url), upload=upload)


async def bring_down(call: Call, frame: Frame) -> None:
    reply = call.reply
    if not await call.services.dispatcher.bring_down(frame, reply):
        await reply.tell(
            phrase("I couldn't post the table just now. Try `/blackjack table` again.")
        )
    elif reply.interaction.response.type is not InteractionResponseType.channel_message:
        await reply.tell(phrase("The table is at the bottom of the chat."))


async def _board(call: Call, by: leaderboards.Ranking, page: int) -> leaderboards.Leaderboard:
    """Read a page, having checked that those on it are still in the server."""
    request = call.request
    for _ in range(_ROLL_CALLS):
        board = await call.read(leaderboards.leaderboard, by, page)
        others = [user_id for user_id in board.unseen if user_id != request.user_id]
        names = await members.names_of(call.reply.interaction.guild, others)
        if request.user_id in board.unseen:
            names[request.user_id] = request.name
        if not names:
            return board
        scope, now_ms = request.place.bank.scope, request.now_ms
        note = partial(leaderboards.note_members, scope=scope, names=names, now_ms=now_ms)
        await call.services.database.run(note)
    return await call.read(leaderboards.leaderboard, by, page)


async def leaderboard(call: Call, ranking: Action, page: int) -> Page:
    board, say = await _board(call, "worth" if ranking is Action.RICHEST else "net", page), call.say
    share = [components.share(say, _SHARED[ranking], board.page)] * bool(board.rows)
    last = await call.read(seasons.count_over)
    past = [button(say("Past seasons"), Action.SEASON, last)] * bool(last)
    pager = components.pager(say, ranking, board.page, board.more)
    return reports.leaderboard(say, board), Rows([*pager, *share, *past])


async def past_season(call: Call, number: int) -> Page:
    podium, say = await call.read(seasons.podium, number), call.say
    pager = components.pager(say, Action.SEASON, number, podium.more)
    view = Rows([*pager, button(say("This season"), Action.RICHEST, 1)])
    return season_text.past(say, podium, call.request.user_id), view


async def share_leaderboard(call: Call, action: Action, page: int) -> None:
    board = await _board(call, "worth" if action is Action.SHARE_RICHEST else "net", page)
    await _share(call, reports.leaderboard(call.say, board, public=True))


async def history(call: Call, page: int) -> Page:
    (plays, more), say = await call.read(records.recent_plays, page), call.say
    pager = components.pager(say, Action.HISTORY, page, more)
    return reports.history(say, plays, page), Rows(
        [*components.share_rounds(say, plays)], [components.review_menu(say, plays)], pager
    )


async def share_round(call: Call, table_id: int, number: int) -> None:
    (play, is_solo), say = await call.change(sharing.share_round, table_id, number), call.say
    text = reports.round_of(say, play, mention(call.request.user_id))
    if is_solo:
        text += "\n-# " + say(
            "Anyone here can now verify the shoe that dealt this round, with all of its rounds, "
            "but no other."
        )
    await _post(call, text)


async def _statistics(call: Call, user_id: int) -> tuple[str, Upload | None]:
    stats, say, chart = await call.read(bankrolls.statistics, user_id), call.say, None
    if len(points := stats.balances) > 1:
        with suppress(RefusedError):  # the words will do
            data = await call.services.coach.ask(call.guild_id, partial(draw_bankroll, say, points))
            first, last = Chips(points[0][1]), Chips(points[-1][1])
            about = say("A chart of the bankroll, from {first} to {last}.", first=first, last=last)
            chart = Upload("bankroll.png", data, about)
    return reports.statistics(say, stats), chart


async def statistics(call: Call, user_id: int) -> None:
    text, chart = await _statistics(call, user_id)
    share = components.share(call.say, Action.SHARE_STATS, user_id)
    await call.reply.tell(text, Rows([share]), upload=chart)


async def share_statistics(call: Call, user_id: int) -> None:
    await _share(call, *await _statistics(call, user_id))


async def _share(call: Call, text: str, upload: Upload | None = None) -> None:
    await call.change(sharing.take_turn)
    await _post(call, text, upload)


async def _post(call: Call, text: str, upload: Upload | None = None) -> None:
    by = call.say("Shared by {player}", player=mention(call.request.user_id))
    await call.reply.publish(f"{text}\n-# {by}", upload)


async def take_break(call: Call, length_ms: int, *, confirmed: bool) -> None:
    try:
        until_ms, frames = await call.change(
            self_service.take_break, length_ms, confirmed=confirmed
        )
    except self_service.UnconfirmedBreakError as question:
        say, scope = call.say, (call.request.user_id, length_ms)
        choice = components.confirmation(say, say("Begin my break"), Action.BREAK, *scope)
        await call.reply.tell(question.why, choice)
    else:
        await call.announce(phrase("You're on a break until {time}.", time=date(until_ms)), *frames)
