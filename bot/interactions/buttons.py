"""Route a button, a menu or a form by its custom id."""

from functools import partial

from bot.casino import training
from bot.casino.economy import self_service
from bot.casino.requests import RefusedError
from bot.casino.table import betting, pinging, play, solo, starting
from bot.interactions import answers, house_rules, learning, opening, solo_hand
from bot.interactions.admin import balances, events, players, seasons, settings
from bot.interactions.admin.staff import as_staff
from bot.interactions.call import Call
from bot.interactions.options import LENGTHS_MS
from bot.interactions.presses import asking_before_a_forfeit, press, tap_bet
from bot.render import components, forms, guides, ids, proofs, words
from bot.render.ids import Action
from game import Move
from game.training.counts import CHOICES
from game.words import phrase

_MOVES = {Action(move): move for move in Move}


async def route(call: Call, custom_id: str) -> None:
    """Each part below says whether the id was one of its own."""
    if parsed := ids.parse(custom_id):
        for part in (_playing, _opening, _learning, _reports, _own_choices, _managing):
            if await part(call, *parsed):
                return
    raise RefusedError(words.UNKNOWN_BUTTON)


async def _playing(call: Call, action: Action, numbers: list[int]) -> bool:
    match action, numbers:
        case move, [table_id, decision] if move in _MOVES:
            await press(call, table_id, partial(play.move, decision=decision, move=_MOVES[move]))
        case Action.INSURE | Action.DECLINE, [table_id, decision]:
            take = action is Action.INSURE
            await press(call, table_id, partial(play.insure, decision=decision, take=take))
        case Action.CHIPS, [table_id, number, chips]:
            await tap_bet(call, table_id, number, chips)
        case Action.SAME, [table_id, number]:
            await tap_bet(call, table_id, number, None)
        case Action.ALL_IN, [table_id, number, chips]:
            bet = partial(betting.typed, number=number, text=str(chips))
            frame, aside = await call.change(play.press, table_id, bet)
            await call.announce(aside or phrase("Your bet is placed. Good luck!"), frame)
        case Action.ASK, [table_id, number]:
            purse = await call.read(play.look, table_id, partial(betting.purse, number=number))
            form_id = ids.custom_id(Action.BET, table_id, number)
            await call.reply.ask(forms.bet(call.say, form_id, *purse))
        case Action.BET, [table_id, number]:
            amount, word = call.typed("amount"), call.typed("lucky_word").strip()
            bet = partial(betting.typed, number=number, text=amount, lucky_word=word)
            await press(call, table_id, bet)
        case Action.DEAL, [table_id, number]:
            await press(call, table_id, partial(betting.deal, number=number))
        case Action.JOIN, [table_id]:
            await press(call, table_id, betting.take_seat)
        case Action.LEAVE, [table_id]:
            async with asking_before_a_forfeit(call):
                await press(call, table_id, play.leave)
        case Action.FORFEIT, [table_id]:
            frame, _ = await call.change(play.press, table_id, play.forfeit)
            await call.announce(phrase("You have left the table."), frame)
        case Action.SOLO, []:
            await solo_hand.ask_for_a_bet(call)
        case Action.SOLO_BET, []:
            amount, word = call.typed("amount") or " ", call.typed("lucky_word").strip()
            await solo_hand.show(call, call.change(solo.deal, amount, word))
        case Action.SOLO_AGAIN | Action.SOLO_ALL_IN, [table_id, number, chips]:
            again = partial(solo.again, all_in=action is Action.SOLO_ALL_IN)
            await solo_hand.show(call, call.change(again, table_id, number, chips))
        case _:
            return False
    return True


async def _opening(call: Call, action: Action, numbers: list[int]) -> bool:
    match action, numbers:
        case Action.AGAIN, [table_id]:
            await opening.here(call, call.change(starting.start_again, table_id))
        case Action.SEAT, [table_id]:
            await opening.take_a_seat(call, table_id)
        case Action.NEW_TABLE, []:
            await opening.ask_about_a_table(call)
        case Action.OPEN_TABLE, []:
            await opening.in_a_thread(call)
        case Action.ASK_INVITE, [table_id]:
            await call.reply.ask(forms.invite(call.say, table_id))
        case Action.INVITE, [table_id]:
            await opening.invite(call, table_id)
        case Action.ASK_TO_VARY, [table_id]:
            await house_rules.ask_at_table(call, table_id)
        case Action.VARY, [table_id]:
            await house_rules.vary_table(call, table_id)
        case Action.ENTER | Action.WITHDRAW | Action.MY_TABLE, [event_id]:
            await events.press(call, action, event_id)
        case _:
            return False
    return True


async def _learning(call: Call, action: Action, numbers: list[int]) -> bool:
    match action, numbers:
        case Action.HINT, [table_id, decision]:
            await learning.hint(call, table_id, decision)
        case Action.REVIEW, []:
            await learning.review(call, call.typed(ids.custom_id(action)))
        case Action.TRAIN, [counting]:
            await learning.teach(call, call.change(training.switch, bool(counting)))
        case Action.TRAIN_MOVE, [number, move] if move < len(Move):
            await learning.answer_move(call, number, list(Move)[move])
        case Action.TRAIN_COUNT, [number, choice] if choice < CHOICES:
            await learning.teach(call, call.change(training.answer_count, number, choice))
        case Action.TRAIN_CHART, []:
            await learning.chart(call, await learning.drill_rules(call))
        case Action.ASK_TO_VARY_DRILL, []:
            await learning.ask_to_vary(call)
        case Action.VARY_DRILL, []:
            await learning.vary(call)
        case _:
            return False
    return True


async def _reports(call: Call, action: Action, numbers: list[int]) -> bool:
    say, reply = call.say, call.reply
    match action, numbers:
        case Action.MORE, [table_id]:
            scene, pinged = (
                await call.read(play.scene, table_id),
                await call.read(pinging.wants_pings),
            )
            more = components.more_buttons(say, table_id, scene, pinged, call.request.user_id)
            await reply.tell(guides.about_table(say, scene), more)
        case Action.FAIRNESS, [table_id]:
            await reply.tell(proofs.fairness(say, await call.read(play.scene, table_id)))
        case Action.REVEAL, [table_id]:
            await answers.proof(call, await call.change(solo.reveal, table_id))
        case Action.HELP | Action.SOLO_HELP, []:
            await answers.help(call, solo=action is Action.SOLO_HELP)
        case Action.PRIVACY, []:
            await reply.tell(guides.privacy(say, call.services.public_url))
        case Action.MY_ROUNDS, []:
            await reply.tell(*await answers.history(call, 1))
        case Action.HISTORY, [page] if page:
            await reply.revise(*await answers.history(call, page))
        case Action.LEADERBOARD, []:
            await reply.tell(*await answers.leaderboard(call, Action.RICHEST, 1))
        case Action.RICHEST | Action.WINNERS, [page] if page:
            await reply.revise(*await answers.leaderboard(call, action, page))
        case Action.SEASON, [number] if number:
            await reply.revise(*await answers.past_season(call, number))
        case Action.SHARE_RICHEST | Action.SHARE_WINNERS, [page] if page:
            await answers.share_leaderboard(call, action, page)
        case Action.SHARE_ROUND, [table_id, number]:
            await answers.share_round(call, table_id, number)
        case Action.SHARE_STATS, [user_id]:
            await answers.share_statistics(call, user_id)
        case _:
            return False
    return True


async def _own_choices(call: Call, action: Action, numbers: list[int]) -> bool:
    match action, numbers:
        case Action.DAILY, []:
            await answers.daily(call)
        case Action.PINGS, [1]:
            await call.change(pinging.choose_pings, True)
            await call.announce(phrase("I'll ping you when others are waiting for your move."))
        case Action.PINGS, [0]:
            await call.change(pinging.choose_pings, False)
            await call.announce(
                phrase("I won't ping you, in any server. **More** turns that back on.")
            )
        case Action.BREAK, [call.request.user_id, length_ms] if length_ms in LENGTHS_MS.values():
            await answers.take_break(call, length_ms, confirmed=True)
        case Action.FORGET, [call.request.user_id]:
            frames = await call.change(self_service.forget)
            await call.announce(phrase("Your data has been deleted."), *frames)
        case Action.KEEP, [call.request.user_id]:
            await call.reply.revise(phrase("Nothing was deleted."))
        case Action.CANCEL, []:
            await call.reply.revise(phrase("Nothing was changed."))
        case _:
            return False
    return True


async def _managing(call: Call, action: Action, numbers: list[int]) -> bool:
    async with as_staff(call):
        match action, numbers:
            case Action.ACCESS, []:
                await settings.save_access(call)
            case Action.VARY_SERVER, []:
                await settings.save_house_rules(call)
            case Action.LOG, [user_id, page] if page:
                await call.reply.revise(*await players.log_page(call, user_id, page))
            case Action.END_SEASON, [number]:
                await seasons.end(call, number)
            case Action.IMPORT, [import_id]:
                await balances.confirm_import(call, import_id)
            case Action.START_EVENT | Action.ASK_TO_CANCEL | Action.CANCEL_EVENT, [event_id]:
                await events.press_as_host(call, action, event_id)
            case _:
                return False
    return True
