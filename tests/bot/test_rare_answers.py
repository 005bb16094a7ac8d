"""Answers that no evening's play would reach, each from the state that it is for."""

import asyncio
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from functools import partial

import discord
import pytest

from bot import coach
from bot.casino.table import current, lifecycle
from bot.interactions import call
from bot.store.clicks import RepeatedError
from bot.store.errors import UnavailableError, UnconfirmedError
from bot.text.language import language_for
from game import CHIP, CLASSIC, VEGAS, Blackjack, BlackjackError, Move
from game.training.counts import answer_count
from game.training.record import TrainingRecord
from tests.support.cards import ALICE, BOB, dealt
from tests.support.pages import tap
from tests.support.pseudo_language import LOCALE
from tests.support.rigging import sql
from tests.support.room import private
from tests.support.sums import keep_busy


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("9" * 31, "too long"),
        ("9" * 30, "maximum"),
        ("lots", "isn't an amount"),
        ("1.5", "whole number"),
        ("51", "maximum"),
    ],
)
async def test_each_bad_amount_is_named(room, typed, why):
    await room.start(max_bet=50)
    assert why in private(await submit(room, amount=typed))


async def submit(room, **typed):
    """Send the bet form as a client that ignores its limits would."""
    fields = [{"type": 4, "custom_id": name, "value": value} for name, value in typed.items()]
    form = {"custom_id": room.buttons["Bet…"].replace("ask", "bet"), "components": fields}
    sent = room.send(room.alice, form, kind=5)
    await room.env.settle()
    return sent


async def test_a_lucky_word_has_a_limit(room):
    await room.start()
    assert "at most 32" in private(await submit(room, amount="1", lucky_word="x" * 33))


async def test_a_newcomer_has_nothing_to_show(room):
    assert "no bankroll here yet" in await room.ask(room.alice, "balance")
    assert "page 1" in await room.ask(room.alice, "leaderboard", page=2)
    await room.ask(room.alice, "daily")
    stats = await tap(room.alice, (await room.slash(room.alice, "stats")).response, "Details")
    assert "none now" in stats and "no moves yet" in stats
    await room.deal("A K", dealer="9 7", rules="Vegas")
    assert "Moves: none" in await room.ask(room.alice, "history")
    assert "no decision" in await room.ask(room.alice, "review")


async def test_every_move_is_hinted_and_named_in_history(room):
    await room.start(rules="Vegas", players=1)
    for hand, upcard, draws, moves in [
        ("9 9", "6", "2 10 9 10", ["Split", "Double", "Stay"]),
        ("10 6", "A", "K " * 400, ["No insurance", "Surrender"]),
    ]:
        room.stack(hand, dealer=f"{upcard} 7", then=draws)
        await room.click(room.alice, "10")
        for move in moves:
            best = "Insurance" if "insurance" in move else move  # in a shoe of kings
            hint = private(await room.click(room.alice, "Hint"))
            assert move == "Surrender" or (
                f"**Best move: {best}**" in hint and f"{best} wins" in hint
            )
            await room.click(room.alice, move)
            await room.wait(1)
    history = await room.ask(room.alice, "history")
    assert "split, double, stay" in history and "no insurance, surrender" in history


async def test_a_coach_that_is_busy_or_has_died_says_so(room, monkeypatch):
    await room.deal("10 6", dealer="10 8")
    with monkeypatch.context() as patch:
        keep_busy(patch, room)
        assert "coach is busy" in private(await room.click(room.alice, "Hint"))
    monkeypatch.setattr(coach, "advise", failing(BrokenExecutor))
    assert "interrupted" in private(await room.click(room.alice, "Hint"))


@pytest.mark.parametrize(
    ("error", "said"), [(UnavailableError, "was not taken"), (UnconfirmedError, "can't yet say")]
)
async def test_a_database_fault_is_put_into_words(room, monkeypatch, error, said):
    monkeypatch.setattr(call, "count_once", failing(error))
    assert said in await room.ask(room.alice, "daily")


async def test_a_bug_is_owned_up_to_and_logged(room, monkeypatch, caplog):
    monkeypatch.setattr(current, "game", failing(ZeroDivisionError))
    assert "went wrong on my side" in await room.ask(room.alice, "help")
    (error,) = room.env.errors
    assert isinstance(error.__cause__, ZeroDivisionError)
    room.env._errors.clear()
    caplog.clear()


@pytest.mark.with_real_deadlines
async def test_a_command_that_another_process_took_and_never_answered(room, monkeypatch):
    monkeypatch.setattr("bot.store.clicks.record", failing(RepeatedError))
    assert "dealt with" in await room.ask(room.alice, "daily")


@pytest.mark.with_real_deadlines
async def test_answers_that_came_too_late_to_be_the_first(room, monkeypatch):
    await room.start()
    run = room.database.run

    async def slowly(*args, **more):
        await asyncio.sleep(1.6)
        return await run(*args, **more)

    monkeypatch.setattr(room.database, "run", slowly)
    assert "took me too long" in private(await room.click(room.alice, "Bet…"))
    assert "at the bottom of the chat" in await room.ask(room.alice, "table")


async def test_a_damaged_table_says_how_to_get_the_stakes_back(room):
    await room.deal("10 6", dealer="10 8")
    sql(room.database, "UPDATE tables SET state = '{'")
    assert "`/blackjack end` returns its stakes" in private(await room.click(room.alice, "Hint"))
    await room.ask(room.alice, "end")
    assert room.bankroll(room.alice) == 1000


async def test_a_table_closed_by_nobody_that_it_can_name(room):
    await room.deal("10 6", dealer="10 8")
    await room.ask(room.manager, "end")
    await room.forget(room.manager)
    await room.all_stay()
    assert "**This table was ended.**" in room.text

    await room.start()
    ((table_id,),) = sql(room.database, "SELECT id FROM tables WHERE closed_ms IS NULL")
    with room.database.transaction() as tx:
        lifecycle.abandon(tx, table_id, round(room.env.now().timestamp() * 1000))
    sql(room.database, "UPDATE tables SET shown_version = 0")
    await room.restart()
    await room.wait(20)
    assert "**This table has closed.**" in room.text


async def test_each_missing_permission_is_named(room):
    def denied(**permissions):
        overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        return room.guild.create_text_channel("strict", overwrites={room.env.bot.user: overwrite})

    room.channel = denied(view_channel=True)
    assert "**View Channel**" in await room.ask(room.alice, "start")
    parent = denied(send_messages_in_threads=True)
    thread = room.env.backend.create_thread(parent.id, "side", room.alice.id)
    room.channel = type(parent)(room.env, room.guild, thread)
    assert "**Send Messages in Threads**" in await room.ask(room.alice, "start")


def refusals_of_the_engine():
    vegas = partial(dealt, rules=VEGAS)
    classic, fresh, hit = (
        dealt("8 8", dealer="10 7"),
        Blackjack(),
        vegas("2 2", dealer="10 7", then="2"),
    )
    hit.hit(ALICE)
    fresh.join(ALICE, CHIP)
    gone = dealt("10 6", dealer="10 7")
    gone.leave(ALICE)
    spent = vegas("10 6", dealer="A 7")
    spent.player(ALICE).money = 0
    two_hands = dealt("8 8", dealer="10 7", then="8 8", rules=replace(VEGAS, max_hands=2))
    two_hands.play(ALICE, Move.SPLIT)
    for move in (Move.DOUBLE, Move.SPLIT, Move.SURRENDER):
        yield partial(classic.play, ALICE, move), f"{CLASSIC.name} rules have no {move}."
        yield partial(hit.play, ALICE, move), f"You can {move} only on your first two cards."
    yield partial(two_hands.play, ALICE, Move.SPLIT), "more than 2 hands"
    yield partial(vegas("8 8", dealer="10 7", bet=600).play, ALICE, Move.SPLIT), "another 600 chips"
    strict = replace(VEGAS, surrender=False, double_on="9-11", double_after_split=False)
    split = dealt("5 5", dealer="10 7", then="6 6", rules=strict)
    yield partial(split.play, ALICE, Move.SURRENDER), "has no surrender"
    split.play(ALICE, Move.SPLIT)
    yield partial(split.play, ALICE, Move.DOUBLE), "after a split"
    yield partial(dealt("9 9", dealer="10 7", rules=strict).play, ALICE, Move.DOUBLE), "9 to 11"
    yield partial(answer_count, TrainingRecord(), 0), "question that is open"
    yield partial(classic.bet, ALICE, CHIP), "The cards are dealt."
    yield classic.deal, "already dealt"
    yield partial(classic.insure, ALICE), "no offer"
    yield partial(classic.hit, BOB), "isn't your turn"
    yield fresh.deal, "Nobody has bet"
    yield partial(fresh.bet, ALICE, 1), "whole chips"
    yield partial(gone.bet, ALICE, CHIP), "have left"
    yield partial(gone.position, ALICE), "nothing to decide"
    yield partial(spent.insure, ALICE), "no longer have"


def test_the_engines_own_refusals_are_in_the_catalogue_too(interpreter):
    for attempt, why in refusals_of_the_engine():
        with pytest.raises(BlackjackError, match=why) as refused:
            attempt()
        said = language_for(LOCALE)(refused.value.phrase)
        assert interpreter.interpret(said, "content") == str(refused.value)


@pytest.mark.parametrize("typed", ["9" * 30, "9" * 29 + "b"])
async def test_an_enormous_bet_is_refused_in_a_whole_sentence(room, typed):
    assert "so you can't bet 99" in await room.ask(room.alice, "play", bet=typed)
