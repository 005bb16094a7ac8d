import discord
import pytest

from tests.support.pages import rules_of
from tests.support.room import lit, parts, private


@pytest.mark.on_both_databases
async def test_friends_play_a_round_and_their_bankrolls_survive_a_restart(room):
    await room.start(decks=5, container="List", money=1000)
    assert "New players get 1,000 chips" in room.text
    assert "260 cards left in the List shoe · 0 shuffles" in await room.more(room.bob)
    room.stack("10♠ 2♥", "10♦ 6♣", "9♠ 9♥", dealer="10♥ 8♦", then="8♣ K♦")
    await room.click(room.alice, "100")
    await room.bet(room.bob, "$250")
    await room.click(room.carol, "50")
    await room.click(room.bob, "Deal")
    assert "\nDealer `10♥ ??` **10**\n" in room.text
    assert room.line(room.alice) == f"▶ {room.alice.mention} `10♠ 2♥` **12** · bet 100"

    await room.click(room.alice, "Hit")
    await room.click(room.alice, "Stay")
    await room.click(room.bob, "Hit")
    await room.click(room.carol, "Stay")
    assert "\nDealer `10♥ 8♦` **18**\n" in room.text
    assert room.line(room.alice).endswith("**20** · **+100** · bankroll 1,100")
    assert room.line(room.bob).endswith("**Bust -250** · bankroll 750")
    assert room.line(room.carol).endswith("**Push** · bankroll 1,000")
    assert len(room.channel.history()) == 1

    await room.restart()
    assert "**1,100**" in await room.ask(room.alice, "balance")
    assert "**750**" in await room.ask(room.bob, "balance")


async def test_a_move_on_a_quiet_table_is_one_call_with_its_picture_and_no_pings(room):
    await room.deal("2 3", dealer="10 7")
    before = len(room.env.http_requests)
    await room.click(room.alice, "Hit")
    (call,) = room.env.http_requests[before:]
    assert (call.json["type"], call.json["data"]["allowed_mentions"]) == (7, {"parse": []})
    assert (
        "Seat 1: bankroll 900; soft 16, to act"
        in parts(room.table, discord.ui.MediaGallery)[0].items[0].description
    )


async def test_a_lone_regular_needs_one_click_for_the_next_round(room):
    await room.deal("10 9", dealer="10 8", bet=20, money=200)
    await room.click(room.alice, "Stay")
    assert room.line(room.alice).endswith("**+20** · bankroll 220")
    await room.click(room.alice, "Same bet")
    assert "Round 2" in room.text
    assert (room.line(room.alice)[0], room.bankroll(room.alice)) == ("▶", 200)


async def test_cards_come_20_seconds_after_the_first_bet_which_can_change_until_then(room):
    await room.start()
    await room.click(room.alice, "100")
    await room.wait(5)
    await room.bet(room.alice, "all")
    await room.click(room.alice, "10")
    await room.wait(14)
    assert "Cards are dealt <t:" in room.text
    await room.wait(1)
    assert room.line(room.alice).endswith("bet 10")
    assert ("Hit" in room.buttons, room.bankroll(room.alice)) == (True, 990)


async def test_a_full_table_deals_at_once_and_has_no_seat_for_another(room):
    await room.start(players=1)
    room.stack("10 9", dealer="10 8")
    await room.click(room.alice, "100")
    assert "Join" not in room.buttons
    await room.click(room.alice, "Stay")
    assert "Every seat is taken" in private(await room.click(room.bob, "100"))
    assert room.bankroll(room.bob) is None


async def test_a_newcomer_joins_in_mid_round_and_is_waited_for(room):
    await room.deal("10 9", dealer="10 8")
    await room.click(room.bob, "Join")
    assert "in for the next round" in room.line(room.bob)
    await room.click(room.alice, "Stay")
    await room.click(room.alice, "100")
    assert "Deal" not in room.buttons
    deal = room.buttons["Bet…"].replace("ask", "deal")
    assert room.bob.mention in private(*await room.press((room.alice, deal)))
    assert "bet first" in private(*await room.press((room.carol, deal)))
    await room.click(room.bob, "50")
    assert "Hit" in room.buttons


@pytest.mark.parametrize(
    ("typed", "why"),
    [("0", "minimum"), ("-1", "negative"), ("1,001", "have 1,000 chips"), ("1.000", "could mean")],
)
async def test_a_bad_bet_is_refused_privately_and_changes_nothing(room, typed, why):
    await room.start()
    before = room.text
    assert why in private(await room.bet(room.alice, typed))
    assert (room.text, room.bankroll(room.alice)) == (before, None)


async def test_wrong_clicks_are_explained_and_change_nothing(room):
    await room.deal("10 2", "10 6", dealer="10 8", then="2")
    first_hit = room.buttons["Hit"]
    await room.click(room.alice, "Hit")
    before = room.text
    assert "not your turn" in private(await room.click(room.bob, "Hit"))
    assert "not in this round" in private(await room.click(room.carol, "Stay"))
    assert "Leave" not in lit((await room.click(room.carol, "More")).response)
    assert "aren't at this table" in await room.ask(room.carol, "leave")
    late, unknown = await room.press((room.alice, first_hit), (room.alice, "bj:juggle:1"))
    assert "moved on" in private(late)
    assert "don't know that button" in private(unknown)
    assert room.text == before


async def test_one_table_for_each_channel(room):
    await room.start()
    assert f"/{room.table.id}" in await room.ask(room.bob, "start")
    room.channel = room.guild.create_text_channel("other")
    assert "no table" in await room.ask(room.bob, "table")
    await room.start()
    assert "Place a bet" in room.text


async def test_a_managers_commands_are_not_offered_in_a_dm(room):
    assert {name.split()[0] for name in room.alice.user.available_commands()} == {"blackjack"}


async def test_the_table_moves_to_the_bottom_and_the_old_message_points_to_it(room):
    await room.deal("10 9", dealer="10 8")
    old, text = room.env.backend.get_message(room.channel.id, room.table.id), room.text
    await room.bob.send(room.channel, "chatter")
    await room.slash(room.bob, "table")
    assert [message.content for message in room.channel.history()] == ["chatter", ""]
    assert room.text == text
    stay = room.buttons["Stay"]
    await room.press((room.alice, stay), message=old)
    assert "bankroll 1,100" in room.line(room.alice)
    (stale,) = await room.press((room.alice, stay), message=old)
    assert f"/{room.table.id}" in private(stale)


@pytest.mark.parametrize("how", ["button", "leave", "idle", "removed"])
async def test_a_dealt_hand_is_never_refunded(room, how):
    await room.deal("10 6", dealer="10 9")
    ways = {
        "button": lambda: room.click(room.alice, "Leave"),
        "idle": lambda: room.wait(30),
        "removed": lambda: room.admin("remove", player=room.alice),
    }
    await ways.get(how, lambda: room.ask(room.alice, how))()
    assert "**-100** · bankroll 900" in room.line(room.alice)
    assert room.bankroll(room.alice) == 900


async def test_a_bet_not_yet_dealt_comes_back(room):
    await room.start()
    await room.click(room.alice, "100")
    await room.click(room.bob, "100")
    assert "**900** chips, and 100 more in play" in await room.ask(room.bob, "balance")
    await room.click(room.alice, "Leave")
    assert "Only the person who opened" in await room.ask(room.bob, "end")
    await room.ask(room.manager, "end")
    assert (room.bankroll(room.alice), room.bankroll(room.bob), [*room.buttons]) == (
        1000,
        1000,
        ["Play again"],
    )


async def test_two_missed_turns_free_the_seat(room):
    await room.deal("10 9", "10 9", dealer="10 8")
    for seats_taken in (2, 1):
        await room.wait(29)
        assert room.line(room.alice).startswith("▶")
        await room.wait(1)
        await room.click(room.bob, "Stay")
        assert f"{seats_taken} of 7 seats" in await room.more(room.bob)
        await room.click(room.bob, "10")
        if seats_taken == 2:
            await room.click(room.alice, "10")
    assert room.alice.mention not in room.text


async def test_two_missed_rounds_free_the_seat(room):
    await room.deal("10 9", dealer="10 8")
    await room.click(room.bob, "Join")
    for still_seated in (True, False):
        await room.click(room.alice, "Stay")
        await room.click(room.alice, "10")
        await room.wait(20)
        assert ("unseated for two missed bets" not in room.line(room.bob)) == still_seated


async def test_an_idle_table_closes_after_ten_minutes(room):
    await room.start()
    stale = room.buttons["100"]
    await room.wait(599)
    assert room.buttons
    await room.wait(1)
    assert "nobody was playing" in room.text
    assert "has closed" in private(*await room.press((room.alice, stale)))


async def test_the_opening_bankroll_is_granted_once(room):
    await room.deal("10 6", dealer="10 9")
    await room.ask(room.alice, "leave")
    await room.ask(room.alice, "end")
    await room.start(money=5000)
    await room.bet(room.alice, 50)
    await room.bet(room.bob, 50)
    assert (room.bankroll(room.alice), room.bankroll(room.bob)) == (850, 4950)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"money": 10_001}, "at most 10,000"),
        ({"min_bet": 50, "max_bet": 10}, "above the maximum"),
        ({"rounds": 3}, "mode:Tournament"),
        ({"mode": "Tournament", "money": 5, "min_bet": 10}, "nobody could play"),
    ],
)
async def test_a_start_that_makes_no_sense_is_refused(room, options, why):
    assert why in await room.ask(room.alice, "start", **options)
    assert "no table" in await room.ask(room.alice, "table")


async def test_a_manager_may_open_with_a_billion(room):
    await room.slash(room.manager, "start", money=1_000_000_000)
    await room.bet(room.alice, "1b")
    assert "bet 1,000,000,000" in room.text


async def test_help_explains_this_tables_rules(room):
    assert "just 21" not in await rules_of(room, room.alice)
    await room.admin("settings", rules="Classic")
    assert "just 21" in await rules_of(room, room.alice)
    await room.admin("settings", enforce=False)
    await room.start(
        rules="Vegas", soft17="Hit", mode="Tournament", shuffle="Every round", max_bet=50
    )
    said = await rules_of(room, room.alice)
    for phrase in ("3:2", "hits a soft 17", "Surrender:", "before every round", "bets 1 to 50"):
        assert phrase in said
