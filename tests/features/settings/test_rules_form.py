from tests.support.cards import decks
from tests.support.pages import rules_of
from tests.support.panel import controls, send
from tests.support.rigging import sql
from tests.support.room import VEGAS_FORM, lit, private
from tests.support.sums import work_out_first


async def vary(room, member=None, **answers):
    member = member or room.alice
    form = await member.click((await room.click(member, "More")).response, label="House rules")
    return private(await send(member, form, **answers) if form.modal else form)


async def servers_form(room):
    return await room.manager.slash(room.channel, "blackjack-admin house-rules")


async def test_a_six_to_five_table_with_no_surrender_shows_its_edge_and_is_coached_as_such(
    room, monkeypatch
):
    async def fairness():
        more = await room.click(room.bob, "More")
        (shown,) = await room.press((room.bob, lit(more.response)["Fairness"]))
        return private(shown)

    await work_out_first(monkeypatch, decks=6, blackjack_pays="6:5", surrender=False)
    await room.start(decks=6, players=1, rules="Vegas")
    commitment = await fairness()
    said = await vary(room, blackjack_pays="6:5", switches="Surrender: No")
    # 1.7626% by Eric Farmer's calculator, github.com/possibly-wrong/blackjack
    assert "blackjack pays 6:5" in said and "no surrender" in said and "House edge: 1.76%" in said
    assert "pays 6:5" in await room.more(room.bob) and await fairness() == commitment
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
    assert "Player's edge: 0." in await vary(room, rules="Vegas")


async def test_a_new_preset_brings_its_own_rules_but_for_those_that_the_form_shows(room, no_edge):
    await room.start(rules="Vegas", soft17="Hit")
    await vary(room, blackjack_pays="6:5")
    said = await vary(room, rules="European", max_hands="3 hands")
    assert said.splitlines()[0].split(" · ")[2:] == [
        *("blackjack pays 6:5", "dealer hits soft 17", "no hole card", "double on 9 to 11"),
        *("split to 3 hands", "no surrender"),
    ]
    assert "too busy" in said
    assert "takes doubles and splits too" in await rules_of(room, room.bob)
    assert "both answers" in await vary(room, switches=["Surrender: Yes", "Surrender: No"])
    await vary(room, double_on="10 to 11", switches=["Surrender: Yes", "Double after a split: No"])
    told = await rules_of(room, room.bob)
    assert "can't double" in told and "surrendered bet" in told and "total 10 to 11" in told
    room.stack("10 6", dealer="10", then="A")
    await room.bet(room.alice, 100)
    await room.click(room.alice, "Deal")
    await room.click(room.alice, "Surrender")
    assert room.bankroll(room.alice) == 900


async def test_at_classic_the_form_has_only_what_classic_has_and_leads_to_the_rest(room, no_edge):
    await room.start()
    form = await room.alice.click(
        (await room.click(room.alice, "More")).response, label="House rules"
    )
    assert list(controls(form)) == ["rules", "switches"]
    assert "Surrender" not in str(form.modal)
    told = await send(room.alice, form, rules="Vegas")
    assert private(told).startswith("Vegas rules · 5 decks · blackjack pays 3:2 · dealer stays")
    assert "no surrender" not in private(told)
    (form,) = await room.press((room.alice, lit(told.response)["House rules"]))
    assert "pays 6:5" in private(await send(room.alice, form, blackjack_pays="6:5"))
    assert "wins pay 1:1" in await vary(room, rules="Classic")


async def test_only_the_starter_can_vary_them_and_only_before_anyone_else_sits(room, no_edge):
    await room.start(rules="Vegas")
    assert "House rules" not in lit((await room.click(room.bob, "More")).response)
    ask = lit((await room.click(room.alice, "More")).response)["House rules"]
    assert "Only the person" in private(*await room.press((room.bob, ask)))
    (form,) = await room.press((room.alice, ask))
    await room.click(room.bob, "100")
    assert "already sat down" in private(await room.alice.submit_modal(form, VEGAS_FORM))
    room.stack("10 9", dealer="10 8")
    await room.click(room.bob, "Deal")
    assert "before a table's first deal" in private(*await room.press((room.alice, ask)))


async def test_a_servers_house_rules_bind_its_tables_and_solo_hands(room, no_edge):
    async def choose(**answers):
        return private(await send(room.manager, await servers_form(room), **answers))

    await choose(rules="Vegas")
    assert "pays 6:5" in await choose(blackjack_pays="6:5")
    assert "🔒 What a blackjack pays: **6:5**" in await room.admin("settings")
    await room.start()
    assert "at **6:5**" in await vary(room, blackjack_pays="3:2")
    await room.admin("settings", rules="European")
    rules = private(*await room.press((room.bob, "bj:solo-help")))
    assert "6:5" in rules and "no hole card" in rules
    assert "pays 3:2" in await choose(blackjack_pays="As the rules above have it")
    assert "set What a blackjack pays: **the default**" in await room.admin("log")


async def test_a_table_that_leaves_classic_takes_the_servers_house_rules(room, no_edge):
    await send(room.manager, await servers_form(room))
    sql(room.database, """UPDATE servers SET settings = '{"blackjack_pays": "6:5"}'""")
    await room.start()
    assert "pays 6:5" in await vary(room, rules="Vegas")


async def test_the_servers_form_sent_unchanged_changes_nothing(room, no_edge):
    for options in ({}, {"rules": "European", "soft17": "Stay"}):
        await room.admin("settings", **options)
        before = await room.admin("settings"), await room.admin("log")
        assert "Nothing changed" in private(await send(room.manager, await servers_form(room)))
        assert (await room.admin("settings"), await room.admin("log")) == before


async def test_a_stale_form_undoes_nobodys_change(room, no_edge):
    form = await servers_form(room)
    await room.admin("settings", soft17="Hit")
    assert "changed since you opened it" in private(await send(room.manager, form))
    assert "dealer hits soft 17" in await room.admin("settings")


async def test_a_bet_that_may_have_missed_the_change_is_told_the_rules(room, no_edge):
    await room.start(rules="Vegas")
    form = await room.click(room.bob, "Bet…")
    await vary(room, blackjack_pays="1:1")
    told = await room.bob.submit_modal(form, {"amount": "500", "lucky_word": ""})
    assert "blackjack pays 1:1" in private(told)
