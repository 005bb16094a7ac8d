import pytest

from tests.support.cards import decks
from tests.support.room import VEGAS_FORM, lit, private
from tests.support.sums import keep_busy, work_out_first


@pytest.fixture
def no_edge(monkeypatch, room):
    """An edge or a chart takes a second or two, which only some tests need."""
    keep_busy(monkeypatch, room, long_jobs_only=True)


async def vary(room, member=None, **answers):
    member = member or room.alice
    form = await member.click((await room.click(member, "More")).response, label="House rules")
    return private(await member.submit_modal(form, VEGAS_FORM | answers) if form.modal else form)


async def test_a_six_to_five_table_with_no_surrender_shows_its_edge_and_is_coached_as_such(
    room, monkeypatch
):
    await work_out_first(monkeypatch, decks=6, blackjack_pays="6:5", surrender=False)
    await room.start(decks=6, players=1)
    commitment = room.text[-66:]
    said = await vary(room, blackjack_pays=["6:5"], switches=["hole_card", "double_after_split"])
    # 1.7626% by Eric Farmer's calculator, github.com/possibly-wrong/blackjack
    assert "blackjack pays 6:5" in said and "no surrender" in said and "House edge: 1.76%" in said
    assert ("· 6:5**" in room.text, room.text[-66:]) == (True, commitment)
    room.stack("A K", dealer="10 8")
    await room.bet(room.alice, 7)
    assert room.bankroll(room.alice) == 1_008.4
    room.stack("10 6", dealer="10 8", then="10 " + decks(4, less="10 6 10 8 10"))
    await room.bet(room.alice, 10)
    assert "Surrender" not in room.buttons
    assert "Best move: Hit" in private(await room.click(room.alice, "Hint"))
    await room.click(room.alice, "Hit")
    assert "1 of 1 move (100%)" in await room.ask(room.alice, "stats")


async def test_one_deck_can_favour_the_player(room, monkeypatch):
    await work_out_first(monkeypatch, decks=1)
    await room.start(decks=1)
    assert "Player's edge: 0." in await vary(room)


async def test_a_new_preset_brings_its_own_choices_but_for_those_changed(room, no_edge):
    await room.start(soft17="Hit")
    switches = [*VEGAS_FORM["switches"], "hit_soft_17"]
    assert "no blackjack, double" in await vary(
        room, rules=["Classic"], max_hands=["3"], switches=switches
    )
    said = await vary(room, rules=["European"], max_hands=["3"], switches=switches)
    assert said.splitlines()[0].split(" · ")[3:] == [
        *("dealer hits soft 17", "no hole card", "double on 9 to 11"),
        *("split to 3 hands", "no surrender"),
    ]
    assert "too busy" in said
    assert "takes doubles and splits too" in await room.ask(room.bob, "help")
    await vary(room, rules=["European"], double_on=["10-11"], switches=["surrender"])
    told = await room.ask(room.bob, "help")
    assert "can't double" in told and "surrendered bet" in told and "total 10 to 11" in told
    room.stack("10 6", dealer="10", then="A")
    await room.bet(room.alice, 100)
    await room.click(room.alice, "Deal")
    assert "Dealer `10♠` **10**" in room.text
    await room.click(room.alice, "Surrender")
    assert room.bankroll(room.alice) == 900


async def test_only_the_starter_can_vary_them_and_only_before_anyone_else_sits(room, no_edge):
    await room.start()
    assert "House rules" not in lit((await room.click(room.bob, "More")).response)
    ask = lit((await room.click(room.alice, "More")).response)["House rules"]
    assert "Only the person" in private(*await room.press((room.bob, ask)))
    (form,) = await room.press((room.alice, ask))
    await room.click(room.bob, "100")
    assert "already sat down" in private(await room.alice.submit_modal(form, VEGAS_FORM))
    await room.click(room.bob, "Deal")
    assert "before a table's first deal" in private(*await room.press((room.alice, ask)))


async def test_a_servers_house_rules_bind_its_tables_and_solo_hands(room, no_edge):
    async def choose(**answers):
        form = await room.manager.slash(room.channel, "blackjack-admin house-rules")
        return private(await room.manager.submit_modal(form, VEGAS_FORM | answers))

    assert "pays 6:5" in await choose(blackjack_pays=["6:5"])
    assert "`blackjack_pays` 6:5" in await room.admin("settings")
    await room.start()
    assert "`blackjack_pays` at **6:5**" in await vary(room)
    await room.admin("settings", rules="European")
    assert "pays 6:5 · dealer stays on soft 17 · no hole card" in private(
        *await room.press((room.bob, "bj:solo-help"))
    )
    await room.admin("settings", rules="Vegas")
    await choose()
    assert "set `blackjack_pays` 3:2" in await room.admin("log")


async def test_a_bet_that_may_have_missed_the_change_is_told_the_rules(room, no_edge):
    await room.start(rules="Vegas")
    form = await room.click(room.bob, "Bet…")
    await vary(room, blackjack_pays=["1:1"])
    told = await room.bob.submit_modal(form, {"amount": "500", "lucky_word": ""})
    assert "blackjack pays 1:1" in private(told)
