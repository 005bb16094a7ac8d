"""Route a button or a modal by its custom id."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.casino.economy import self_service
from bot.casino.requests import RefusedError, RepeatedError
from bot.casino.table import play
from bot.interactions import answers
from bot.interactions.call import Call
from bot.render import coaching, guides, ids
from bot.render.components import bet_modal, more_buttons
from bot.render.ids import Action
from game import BlackjackError, Move
from game.words import phrase

_MOVES = {Action(move): move for move in Move}


async def route(call: Call, data: dict[str, Any]) -> None:
    match ids.parse(data.get("custom_id", "")):
        case Action.CHIPS, [table_id, number, chips]:
            await _press(call, table_id, partial(play.bet, round_number=number, typed=str(chips)))
        case Action.SAME, [table_id, number]:
            await _press(call, table_id, partial(play.bet, round_number=number, typed=None))
        case Action.ASK, [table_id, number]:
            money, rules = await call.read(play.purse, table_id, number)
            await call.reply.ask(bet_modal(call.say, table_id, number, money, rules))
        case Action.BET, [table_id, number]:
            typed = dict(_fields(data))
            amount, word = typed.get("amount", ""), typed.get("lucky_word", "").strip()
            bet = partial(play.bet, round_number=number, typed=amount, lucky_word=word)
            await _press(call, table_id, bet)
        case Action.DEAL, [table_id, number]:
            await _press(call, table_id, partial(play.deal, round_number=number))
        case Action.INSURE | Action.DECLINE as answer, [table_id, decision]:
            take = answer is Action.INSURE
            await _press(call, table_id, partial(play.insure, decision=decision, take=take))
        case Action.HINT, [table_id, decision]:
            position, rules, stake = await call.read(play.question, table_id, decision)
            advice = await call.services.coach.advise(position, rules)
            await call.reply.tell(coaching.hint(call.say, position, advice, stake))
        case move, [table_id, decision] if move in _MOVES:
            await _press(call, table_id, partial(play.move, decision=decision, move=_MOVES[move]))
        case Action.JOIN, [table_id]:
            await _press(call, table_id, play.take_seat)
        case Action.LEAVE, [table_id]:
            await _press(call, table_id, play.leave)
        case Action.MORE, [table_id]:
            about = guides.about_table(call.say, await call.read(play.look, table_id))
            await call.reply.tell(about, view=more_buttons(call.say, table_id))
        case Action.FAIRNESS, [table_id]:
            await call.reply.tell(guides.fairness(call.say, await call.read(play.look, table_id)))
        case Action.HELP, []:
            await answers.help(call)
        case Action.DAILY, []:
            await answers.daily(call)
        case Action.MY_ROUNDS, []:
            await call.reply.tell(*await answers.history(call, 1))
        case Action.RICHEST | Action.WINNERS as ranking, [page] if page:
            await call.reply.revise(*await answers.leaderboard(call, ranking, page))
        case Action.HISTORY, [page] if page:
            await call.reply.revise(*await answers.history(call, page))
        case Action.FORGET, [call.request.user_id]:
            frames = await call.change(self_service.forget)
            await call.reply.revise(phrase("Your data has been deleted."))
            for frame in frames:
                await call.services.dispatcher.committed(frame)
        case Action.KEEP, [call.request.user_id]:
            await call.reply.revise(phrase("Nothing was deleted."))
        case _:
            raise RefusedError(
                phrase("I don't know that button. `/blackjack table` shows the table.")
            )


async def _press(call: Call, table_id: int, action: play.Action) -> None:
    services = call.services
    try:
        frame = await call.change(play.press, table_id, action)
    except RepeatedError:
        # Another process took it, but this one may be the message's writer.
        if newest := await services.publisher.load(table_id):
            await services.dispatcher.committed(newest)
        raise
    except BlackjackError:
        # The buttons may be stale because we could not edit them. This click's answer can.
        if services.publisher.is_stuck(table_id) and (
            newest := await services.publisher.load(table_id)
        ):
            await services.dispatcher.committed(newest, call.reply)
        raise
    await services.dispatcher.committed(frame, call.reply)


def _fields(component: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if "value" in component:
        yield component["custom_id"], component["value"] or ""
    if "component" in component:
        yield from _fields(component["component"])
    for child in component.get("components", ()):
        yield from _fields(child)
