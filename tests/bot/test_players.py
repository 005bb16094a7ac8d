import json
import re

import pytest

from bot.store.retention import DAY_MS, prune
from bot.store.schema import metadata
from game.proof_file import read_proof
from tests.support.pages import home, tap
from tests.support.rigging import problems, sql
from tests.support.room import private


async def test_a_broke_player_is_pointed_to_the_daily_chips(room):
    await room.deal("10 6", dealer="10 8", bet="all")
    await room.click(room.alice, "Stay")
    assert "/blackjack daily" in room.text
    assert "/blackjack daily" in private(await room.click(room.alice, "10"))
    assert "**200**" in await room.ask(room.alice, "daily")
    assert "had today's" in await room.ask(room.alice, "daily")
    await room.wait(86_400)
    assert "**450**" in await room.ask(room.alice, "daily")


@pytest.mark.on_both_databases
async def test_the_leaderboard_pages_and_ranks_two_ways(room):
    assert "Nobody" in await room.ask(room.alice, "leaderboard")
    await room.deal("10 9", dealer="10 8")
    await room.click(room.alice, "Stay")
    for gift in range(200, 211):
        await room.admin("give", player=room.member(f"rich{gift}"), amount=gift)
    first = await room.slash(room.alice, "leaderboard")
    assert re.findall(r"· ([\d,]+)$", private(first), re.M) == [
        *(f"1,{n}" for n in range(210, 200, -1)),
        "1,100",
    ]
    await room.alice.click(first.response, label="Next")
    assert private(first).endswith("**#12** Alice (you) · 1,100")
    by_net = await room.ask(room.bob, "leaderboard", by="Net winnings")
    assert "**#1** Alice · +100" in by_net


@pytest.mark.on_both_databases
async def test_stats_and_history(room):
    await room.start(players=1)
    for hand, moves in [
        ("10 9", "Stay"),
        ("10 5", "Hit Stay"),
        ("10 8", "Stay"),
        ("10 2", "Stay"),
    ] * 2:
        room.stack(hand, dealer="10 8", then="5")
        for label in ["100", *moves.split()]:
            await room.click(room.alice, label)
    stats = await room.slash(room.bob, "stats", player=room.alice)
    assert (await tap(room.bob, stats.response, "Details")).splitlines()[1:5] == [
        "Bankroll: 1,200 · net +200",
        "Hands: 8 · 4 won, 2 pushed, 2 lost",
        "Rounds in a row: 1 lost now · longest 2 won and 1 lost",
        "Matched basic strategy: 8 of 10 moves (80%)",
    ]
    assert (await stats.response.attachments[0].read()).startswith(b"\x89PNG")

    history = await room.slash(room.alice, "history")
    assert re.findall(r"`\w+-(\d)`", private(history)) == list("87654")
    await room.alice.click(history.response, label="Next")
    assert (
        "Dealer `10♠ 8♠` 18\nYou `10♠ 5♠ 5♠` 20 · bet 100 · Win\n"
        "Moves: hit, stay · **+100** · bankroll 1,200"
    ) in private(history)
    assert "no rounds" in await room.ask(room.bob, "history")


@pytest.mark.on_both_databases
async def test_this_bot_is_rigged(room):
    await room.start(decks=8, players=1)
    page = (await room.click(room.alice, "More")).response
    await room.alice.click(page, label="Fairness")
    commitment, shown = re.search(r"`(\w{64})`", page.content)[1], []
    for _ in range(10):
        await room.bet(room.alice, "1", lucky_word="@everyone **hi**")
        while "Hit" in room.buttons:
            await room.click(room.alice, "Hit")
        shown.append(sorted(re.findall(r"\w+[♠♥♦♣]", room.text)))
    assert (room.bankroll(room.alice), "@everyone" in room.text) == (990, False)
    round_id = re.search(r"`(\w+-\d+)`", await room.ask(room.alice, "history"))[1]
    assert "Its proof comes when" in await room.ask(room.alice, "verify")
    assert "still in play" in await room.ask(room.alice, "verify", round=round_id)
    assert "isn't a round id" in await room.ask(room.alice, "verify", round="f" * 30 + "-1")
    assert "no proof" in await room.ask(room.alice, "verify", round="abc-1")

    await room.ask(room.alice, "end")
    for options in ({}, {"round": round_id}):
        answer = await room.slash(room.bob, "verify", **options)
        proof = read_proof(await answer.response.attachments[0].read())
        proof.verify()
        assert (proof.commitment, proof.mixed_in[1]) == (commitment, "@everyone **hi**")
        assert [sorted(map(str, cards)) for cards in proof.rounds] == shown


async def test_nothing_secret_is_sent_while_a_shoe_is_in_play(room):
    await room.start(players=1)
    await room.click(room.alice, "100")
    await room.click(room.alice, "Hint")
    game = json.loads(sql(room.database, "SELECT state FROM tables")[0][0])["game"]
    sent = json.dumps([call.json for call in room.env.http_requests])
    for secret in (game["secret"], game["shoe"]["key"], game["shoe"]["cards"][:8]):
        assert secret not in sent


@pytest.mark.on_both_databases
async def test_a_break_cannot_be_shortened_or_forgotten(room):
    await room.start()
    await room.click(room.alice, "100")
    question = await room.slash(room.alice, "break", length="1 day")
    await room.alice.click(question.response, label="Begin my break")
    assert "on a break until" in private(question)
    assert room.bankroll(room.alice) == 1000
    assert "can't be shortened" in await room.ask(room.alice, "break", length="1 hour")
    await room.alice.click(
        (await room.slash(room.alice, "forget-me")).response, label="Delete my data"
    )
    for refused in (room.click(room.alice, "100"), room.slash(room.alice, "daily"), room.start()):
        assert "on a break" in private(await refused)
    await room.wait(86_400)
    assert "Here are" in await room.ask(room.alice, "daily")


def dump(room):
    return repr([sql(room.database, f"SELECT * FROM {name}") for name in metadata.tables])


@pytest.mark.on_both_databases
async def test_forget_me_erases_every_trace_after_a_confirmation(room):
    room.alice = room.manager
    await room.admin("give", player=room.bob, amount=5)
    await room.deal("10 9", "10 6", dealer="10 8", mode="Tournament")
    await room.ask(room.alice, "end")
    await room.wait(60)
    await room.deal("10 9", "10 6", dealer="10 8")
    question = (await room.slash(room.alice, "forget-me")).response
    assert "hand in play" in private(await room.alice.click(question, label="Delete my data"))
    await room.wait(60)
    await room.alice.click(question, label="Keep it")
    assert str(room.alice.id) in dump(room)

    question = (await room.slash(room.alice, "forget-me")).response
    await room.alice.click(question, label="Delete my data")
    assert question.content == "Your data has been deleted."
    # The policy keeps what a manager did in the log, and nothing else.
    assert sql(room.database, "DELETE FROM log RETURNING actor_id") == [(room.alice.id,)]
    for trace in (str(room.alice.id), "Manager"):
        assert trace not in dump(room) + room.text
    await room.click(room.bob, "100")
    assert room.bankroll(room.bob) == 805


@pytest.mark.on_both_databases
async def test_old_records_go_and_the_books_still_balance(room):
    await room.deal("10 9", dealer="10 8", mode="Tournament", rounds=1)
    await room.click(room.alice, "Stay")
    await room.start(players=1, shuffle="Every round")
    for label in ["10", "Stay"] * 3 + ["10"]:
        await room.click(room.alice, label)

    def rows_after(days):
        with room.database.transaction() as tx:
            while prune(tx, round(room.env.now().timestamp() * 1000) + days * DAY_MS):
                pass
        assert problems(room.database) == []
        names = ["clicks", "plays", "proofs", "tables", "wallets", "ledger"]
        return [sql(room.database, f"SELECT count(*) FROM {name}")[0][0] for name in names]

    assert rows_after(29) == [0, 4, 3, 2, 2, 11]
    assert rows_after(31) == [0, 0, 0, 1, 1, 8]
    assert rows_after(91) == rows_after(200) == [0, 0, 0, 1, 1, 2]  # the live stake stays apart
    await room.click(room.alice, "Stay")


async def test_a_broken_lucky_word_cannot_stop_the_deal(room):
    await room.start(players=1)
    await room.bet(room.alice, 10, lucky_word="nul \0 and half an emoji \ud83c")
    assert "Hit" in room.buttons


async def test_claiming_first_keeps_the_tables_opening_bankroll(room):
    await room.start(money=5000)
    assert "**5,200**" in await room.ask(room.bob, "daily")


async def test_the_stay_that_leaving_forces_is_on_record(room):
    await room.deal("2 3", dealer="10 8", then="4")
    await room.click(room.alice, "Hit")
    await room.click(room.alice, "Leave")
    assert "Moves: hit, stay (automatic)" in await room.ask(room.alice, "history")
    assert "**Hit** was best" in await room.ask(room.alice, "review")


@pytest.mark.parametrize("address", ["", "https://cards.example"])
async def test_verify_and_help_lead_to_the_owners_pages_if_there_are_any(room, address):
    object.__setattr__(room.env.bot.services, "public_url", address)
    await room.start(players=1, shuffle="Every round")
    await room.bet(room.alice, 10, lucky_word="`@everyone\n# hi")
    await room.all_stay()
    proof = await room.ask(room.bob, "verify")
    assert "Lucky words in its shuffle: `�@everyone�# hi`\n" in proof
    assert (f"<{address}/verify>" if address else "**Checker**") in proof

    page = await home(room, room.bob)
    await tap(room.bob, page, "Rules")
    policy = await tap(room.bob, page, "Privacy")
    assert "delete" in policy.lower() and (f"<{address}/privacy>" in policy) == bool(address)
