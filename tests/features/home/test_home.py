"""The home menu offers what works, and the rules are those of the game being played."""

import pytest

from bot.ids import Action
from bot.store import servers
from tests.support.pages import home, rules_of, tap
from tests.support.room import lit, private, text_of


async def within_two_taps(member, page):
    """Every action on the home menu, or on a menu under it."""
    found = set()
    for label, custom_id in lit(page).items():
        found.add(custom_id.split(":")[1])
        if custom_id.startswith("bj:home-"):
            await tap(member, page, label)
            found |= {each.split(":")[1] for each in lit(page).values()}
            await tap(member, page, "Home")
    return found & set(Action) - {Action.HOME}


async def offered(room, member):
    return await within_two_taps(member, await home(room, member))


def handled(room, *actions):
    return set(actions) & room.env.bot.services.buttons.keys()


ALWAYS = Action.CHART, Action.ASK_BREAK, Action.PRIVACY, Action.ASK_TO_FORGET
TO_PLAY_ALONE = Action.SOLO, Action.DAILY, Action.CHALLENGE, Action.SHOP
TO_PLAY_OTHERS = Action.TABLE_HERE, Action.NEW_TABLE, Action.DUELS
IN_A_SERVER = Action.LEADERBOARD, Action.PINGS
ONCE_PLAYED = Action.VERIFY, Action.STATS, Action.MY_ROUNDS, Action.REVIEW_LAST


async def solo_hand(room, member):
    """Deal until a hand has a move to make."""
    while "Stay" not in lit(hand := (await room.slash(member, "play", bet="1")).response):
        await room.wait(2)
        if "No insurance" in lit(hand):
            await member.click(hand, label="No insurance")
    return hand


@pytest.mark.on_both_databases
async def test_every_feature_is_within_two_taps(room):
    newcomer = handled(room, *ALWAYS, *TO_PLAY_ALONE, *TO_PLAY_OTHERS, *IN_A_SERVER, Action.TRAIN)
    assert await offered(room, room.alice) == newcomer
    assert await offered(room, room.manager) == newcomer | handled(room, Action.SET_UP)
    assert "You start with 1,000 chips" in await room.ask(room.alice, "help")
    await room.deal("10 9", dealer="10 8")
    said = await room.ask(room.alice, "help")
    assert "**900** chips, and 100 more in play" in said and "It's your move at https" in said
    await room.all_stay()
    assert await offered(room, room.alice) == newcomer | set(ONCE_PLAYED)
    await room.ask(room.alice, "daily")
    page = await home(room, room.alice)
    assert "**1,300** chips." in page.content and "You have a seat at" in page.content
    assert "The next daily chips come" in page.content and "Daily" not in lit(page)
    assert len(lit(page)) <= 10 and len(page.content.splitlines()) <= 4


async def test_a_dm_offers_only_what_works_there(room):
    alice = room.alice.user
    page = (await alice.slash("blackjack help")).response
    assert "personal bankroll" in page.content
    assert await within_two_taps(alice, page) == handled(
        room, *ALWAYS, *TO_PLAY_ALONE, Action.TRAIN
    )
    assert "**Solo:** Vegas" in await tap(alice, page, "Rules")
    assert "Table rules" not in lit(page)


async def test_all_that_a_dm_offers_works_there(room):
    alice = room.alice.user
    await alice.slash("blackjack daily")
    page = (await alice.slash("blackjack help")).response
    for path in [
        ["Stats"],
        ["More games", "Daily challenge"],
        ["More", "Shop"],
        ["Learn", "Chart"],
    ]:
        before = await tap(alice, page, *path[:-1])
        assert await tap(alice, page, path[-1]) != before
        await tap(alice, page, "Home")


async def test_what_a_manager_turns_off_is_not_offered(room):
    before = await offered(room, room.alice)
    await room.admin("settings", daily=0, pings=False)
    assert before - await offered(room, room.alice) == {Action.DAILY, Action.PINGS}
    off = dict.fromkeys(["challenge", "duels", "shop"], False)
    with room.database.transaction() as tx:
        servers.save_settings(tx, room.guild.id, servers.settings(tx, room.guild.id) | off)
    assert before - await offered(room, room.alice) == {Action.DAILY, Action.PINGS, *off}
    await room.admin("set", player=room.alice, amount=0)
    page = await home(room, room.alice)
    assert "gives no daily chips" in page.content and "Play solo" not in lit(page)
    await room.press((room.alice, "bj:pings"), message=stored(room, page))
    assert "turned them off for everyone" in page.content


def stored(room, page):
    return room.env.backend.get_message(room.channel.id, page.id)


async def test_someone_forgotten_is_promised_no_fresh_start(room):
    await room.ask(room.alice, "daily")
    await room.admin("set", player=room.alice, amount=0)
    await room.forget(room.alice)
    page = await home(room, room.alice)
    assert "You start with 0 chips" in page.content and "next daily chips" in page.content
    assert not {"Play solo", "Daily"} & lit(page).keys()


async def test_someone_barred_is_told_why_and_offered_no_game(room):
    stale = await home(room, room.bob)
    await room.admin("ban", player=room.bob)
    assert "banned you" in await tap(room.bob, stale, "More games")
    assert await offered(room, room.bob) == {*ALWAYS, *IN_A_SERVER, Action.TRAIN}
    await room.ask(room.alice, "break", length="1 hour")
    assert "on a break" in await room.ask(room.alice, "help")
    assert await offered(room, room.alice) == {*ALWAYS, *IN_A_SERVER}


async def test_a_folder_that_is_deleted_takes_its_buttons_with_it(room, monkeypatch):
    for action in handled(room, Action.NEW_TABLE, Action.CHALLENGE, Action.DUELS, Action.TRAIN):
        monkeypatch.delitem(room.env.bot.services.buttons, action)
    page = await home(room, room.alice)
    assert "More games" not in lit(page)
    assert "Practise" not in await tap(room.alice, page, "Learn")
    assert list(lit(page)) == ["Chart", "Home"]


async def test_an_unfinished_solo_hand_is_carried_on(room):
    hand = await solo_hand(room, room.alice)
    page = await home(room, room.alice)
    assert "solo hand is waiting" in page.content
    await room.alice.click(page, label="Carry on")
    assert text_of(page) == text_of(hand)


async def test_help_chart_and_train_are_about_the_game_being_played(room):
    async def rules_named(member):
        said = [await room.ask(member, name) for name in ("help", "chart", "train")]
        said.append(await rules_of(room, member))
        (name,) = {next(n for n in ("Classic", "Vegas", "European") if n in each) for each in said}
        return name

    assert await rules_named(room.bob) == "Vegas"
    await room.start(rules="European")
    assert await rules_named(room.bob) == "European"
    hand = await solo_hand(room, room.bob)
    assert (await rules_named(room.bob), await rules_named(room.alice)) == ("Vegas", "European")
    await room.bob.click(hand, label="Stay")
    assert await rules_named(room.bob) == "Vegas"
    await room.bet(room.bob, 10)
    assert await rules_named(room.bob) == "European"
    room.channel = room.guild.create_text_channel("elsewhere")
    assert "**Your table:** European" in await rules_of(room, room.bob)


async def test_a_solo_hand_of_long_ago_gives_way_to_the_table_in_the_channel(room):
    await room.bob.click(await solo_hand(room, room.bob), label="Stay")
    await room.wait(3_600)
    await room.start()
    assert "**This table:** Classic" in await rules_of(room, room.bob)


async def test_the_released_rules_buttons_keep_their_meaning(room):
    page = await home(room, room.alice)
    assert "**A new table:** Classic" in await tap(room.alice, page, "Rules", "Table rules")
    assert lit(page)["Solo rules"] == "bj:solo-help"
    assert "stays after a day" in await tap(room.alice, page, "Solo rules")
    await room.start(pace="Together")
    await solo_hand(room, room.alice)
    table, solo = await room.press((room.alice, "bj:help"), (room.alice, "bj:solo-help"))
    assert "**This table:** Classic" in private(table) and "for your hand" in private(table)
    assert "**Solo:** Vegas" in private(solo) and "take turns" not in private(solo)


async def test_cards_come_when_the_rules_say_that_they_do(room):
    await room.start()
    said = await rules_of(room, room.alice)
    assert "The first round waits 20 seconds for others" in said
    assert "After the first round, cards come as soon as everyone seated has bet" in said
    room.stack("10 9", dealer="10 8", then="10 10 9 8")
    await room.bet(room.alice, 10)
    await room.wait(19)
    assert "Stay" not in room.buttons
    await room.wait(2)
    await room.all_stay()
    await room.wait(2)
    await room.bet(room.alice, 10)
    assert "Stay" in room.buttons


async def test_a_tournaments_rules_promise_no_countdown_to_its_first_round(room):
    await room.start(mode="Tournament")
    await room.bet(room.bob, 100)
    assert "In this tournament you have 900 chips" in await room.ask(room.bob, "help")
    said = await rules_of(room, room.bob)
    assert "Most chips after 10 rounds" in said and "The first round waits" not in said


async def test_a_break_is_taken_by_tapping_and_always_asked_about(room):
    await room.deal("10 6", dealer="10 8")
    page = await home(room, room.alice)
    for answer, then in [("Cancel", "your move"), ("Begin my break", "on a break until")]:
        await tap(room.alice, page, "More", "Take a break")
        await room.alice.select(page, ["1 hour"], custom_id="bj:pick-break")
        assert "Nobody can shorten it" in page.content and "may lose" in page.content
        assert then in await tap(room.alice, page, answer)
    assert "on a break until" in await tap(room.alice, page, "Home", "More", "Take a break")


async def test_pings_and_deletion_are_reached_by_tapping(room):
    await room.ask(room.alice, "daily")
    page = await home(room, room.alice)
    assert "I'll ping you" in await tap(room.alice, page, "More", "Pings")
    assert "won't ping" in await tap(room.alice, page, "Turn my pings off", "Home", "More", "Pings")
    assert "I'll ping you" in await tap(room.alice, page, "Turn my pings on")
    await tap(room.alice, page, "Home", "More", "Privacy", "Forget me", "Keep it")
    assert room.bankroll(room.alice) == 1_200
    await tap(room.alice, page, "Home", "More", "Forget me", "Delete my data")
    assert "Welcome" in await tap(room.alice, page, "Home")
