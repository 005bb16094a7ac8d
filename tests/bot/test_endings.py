import pytest

from tests.support.rigging import sql
from tests.support.room import lit, private


@pytest.mark.on_both_databases
async def test_ending_in_mid_round_lets_another_play_their_hand_out(room):
    await room.deal("10 9", "5 6", dealer="10 8", then="10", bet=1000)
    assert "will close when this round ends" in await room.ask(room.alice, "end")
    assert f"{room.alice.mention} has ended the table: this round is its last" in room.text
    assert "will close" in await room.ask(room.manager, "end")
    assert "Join" not in room.buttons
    join = room.buttons["More"].replace("more", "join")
    for late in await room.press((room.carol, join), (room.carol, room.buttons["Hit"])):
        assert "closes when this round ends" in private(late)
    await room.restart()
    for player, label in [(room.alice, "Stay"), (room.bob, "Hit"), (room.bob, "Stay")]:
        await room.click(player, label)
    assert f"**{room.alice.mention} ended the table.**" in room.text
    assert (room.bankroll(room.bob), "**+1,000**" in room.line(room.bob)) == (2000, True)


async def test_ending_never_refunds_a_dealt_hand(room):
    await room.deal("10 6", dealer="10 9")
    await room.ask(room.alice, "end")
    await room.wait(30)
    assert ("ended the table" in room.text, room.bankroll(room.alice)) == (True, 900)


async def test_a_closed_table_shows_the_evening(room):
    alice, bob = room.alice.mention, room.bob.mention
    await room.deal("10♥ K♦", "10 6", dealer="10 8", bet=250)
    await room.all_stay()
    await room.click(room.alice, "Leave")
    room.stack("10 9", dealer="10 8")
    await room.bet(room.bob, 100)
    await room.all_stay()
    await room.bet(room.carol, 50)
    await room.ask(room.manager, "end")
    first, *lines = room.text.replace("\xa0", " ").splitlines()
    assert [first, *lines[-4:]] == [
        f"**{room.manager.mention} ended the table.**",
        f"Bets returned: {room.carol.mention} 50",
        "**2 rounds** played",
        f"{alice} +250 · {bob} -150",
        f"Best hand: {alice} `10♥ K♦` +250",
    ]


async def test_play_again_opens_the_same_table_once_and_leaves_the_evening_above(room):
    options = {"rules": "Vegas", "soft17": "Hit", "pace": "Together", "shuffle": "Every round"}
    await room.start(
        decks=2, container="List", players=3, min_bet=5, max_bet=50, money=1700, **options
    )
    about = await room.more(room.bob)
    await room.ask(room.alice, "end")
    closed = room.table
    await room.bob.click(closed, label="Play again")
    assert (await room.more(room.bob), "get 1,700 chips" in room.text) == (about, True)
    assert "already has a table" in private(await room.carol.click(closed, label="Play again"))
    assert len(room.channel.history()) == 2
    assert "settled and closed" in await room.ask(room.bob, "end")


async def test_play_again_gives_a_member_no_more_than_they_could_ask_for(room):
    await room.slash(room.manager, "start", money=1_000_000)
    await room.ask(room.manager, "end")
    await room.click(room.bob, "Play again")
    await room.bet(room.bob, 10)
    assert room.bankroll(room.bob) == 990


async def test_someone_forgotten_is_in_no_evening(room):
    await room.deal("10 9", "10 6", dealer="10 8")
    await room.all_stay()
    await room.forget(room.alice)
    assert "**-100**" in room.line(room.bob)
    await room.ask(room.manager, "end")
    assert (room.alice.mention in room.text, "Best hand" in room.text) == (False, False)
    await room.forget(room.manager)
    assert str(room.manager.id) not in repr(sql(room.database, "SELECT state FROM tables"))
    assert "no longer have that table's options" in private(
        await room.click(room.bob, "Play again")
    )


async def test_more_ends_its_own_table_for_those_who_may(room):
    await room.start()
    assert "This table plays Classic rules" in room.text
    assert "End the table" not in lit((await room.click(room.bob, "More")).response)
    late, more = [(await room.click(each, "More")).response for each in (room.manager, room.alice)]
    await room.alice.click(more, label="End the table")
    assert "ended the table" in room.text
    await room.start()
    assert "has closed" in private(await room.manager.click(late, label="End the table"))
    assert "Place a bet" in room.text
