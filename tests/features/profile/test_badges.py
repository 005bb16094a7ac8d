import pytest

from bot.casino import hooks
from bot.casino.hooks import NEWS, Deed, Feat, on_played
from bot.features.profile import awards
from bot.features.profile.badges import BADGES
from bot.store.transaction import Transaction
from tests.support import seasons
from tests.support.events import Event
from tests.support.pages import tap
from tests.support.rigging import choose, sql
from tests.support.room import lit, private, text_of
from tests.support.ten_hands import best, play_out

# The hand, the dealer's, the draws, the moves, and the badges that they earn.
ROUNDS = [
    ("10 2", "5 10", "10", "Stay", {"Nerves of steel"}),
    ("10 2", "10 5", "10", "Stay", set()),  # the chart hits
    ("A 7", "10 9", "2", "Hit Stay", {"Never settle"}),
    ("A 7", "7 10", "2", "Hit Stay", set()),  # the chart stays
    ("A 6", "5 10", "2 10", "Double", {"Soft touch"}),
    ("A 6", "10 7", "2", "Double", set()),  # the chart hits
    ("A 6", "5 10", "2 6", "Double", set()),  # it lost
    ("8 8", "7 10", "10 10", "Split Stay Stay", {"Crazy eights"}),
    ("10 6", "7 10", "5", "Hit", {"Great escape"}),
    ("10 3", "10 10", "8", "Hit", {"Photo finish"}),
    ("2 3", "10 9", "4 5 7", "Hit Hit Hit", {"High five"}),
    ("2 3", "10 8", "2 3 4 6", "Hit Hit Hit Hit Stay", {"The long way"}),
    ("6 7", "10 9", "8", "Hit", {"Staircase"}),
    ("7 7", "10 9", "7", "Hit", {"Lucky sevens"}),
    ("A K", "10 A", "", "", {"Great minds"}),
    ("A♠ J♠", "10 9", "", "", {"The original"}),
    ("A♠ J♥", "10 9", "", "", set()),
    ("A A", "6 10", "J K 2", "Split", {"Twin peaks"}),
    ("9 9", "6 10", "9 10 9 10 10 10 10", "Split Split Split Stay Stay Stay Stay", {"Clean sweep"}),
    ("K K", "6 10", "K 9 K 9 9 9 10", "Split Split Split Stay Stay Stay Stay", set()),
]


async def play(room, hand, dealer, then, moves):
    """Play a round at Alice's table, and name the badges that its result announces."""
    room.stack(hand, dealer=dealer, then=then)
    await room.bet(room.alice, 10)
    for move in moves.split():
        await room.wait(1)
        await room.click(room.alice, move)
    assert "Bet…" in room.buttons and "Stay" not in room.buttons
    return {line.split("**")[1] for line in room.text.splitlines() if "earns a badge" in line}


@pytest.fixture
async def table(room):
    choose(room.database, room.guild.id, pictures=False)
    await room.start(rules="Vegas", players=1)
    await play(room, "10 10", "10 9", "", "Stay")  # meanwhile the chart is worked out
    return room


async def badges_page(room, member):
    page = (await room.slash(member, "stats")).response
    return await tap(member, page, "Badges") + await tap(member, page, "Rare moments")


async def test_each_badge_is_announced_in_the_result_of_the_round_that_earns_it(table):
    for *dealt, earns in ROUNDS:
        sql(table.database, "DELETE FROM badges")  # so that a near miss could earn it again
        assert await play(table, *dealt) == earns, dealt
    assert len(table.channel.history(viewer=table.bob)) == 1
    for_cards = {str(badge.name) for badge in BADGES if badge.shown_by}
    assert set().union(*(each[-1] for each in ROUNDS)) == for_cards


@pytest.mark.on_both_databases
async def test_a_badge_is_earned_once_and_outlasts_a_season_but_not_forget_me(table):
    sevens = "7 7", "10 9", "7", "Hit"
    assert [await play(table, *sevens), await play(table, *sevens)] == [{"Lucky sevens"}, set()]
    await table.slash(table.alice, "end")
    await seasons.set_up(table)
    await table.confirm("end-season")
    listed = await badges_page(table, table.alice)
    assert "🏅 `777` **Lucky sevens**" in listed and "🏅 `♛` **Top of the table**" in listed
    assert listed.count("🏅") == 2 and "`678` **Staircase** · Make 21 with a 6" in listed
    await table.forget(table.alice)
    assert sql(table.database, "SELECT * FROM badges") == []


async def test_a_hint_that_agrees_with_the_chart_still_costs_that_round_its_badge(table):
    assert await play(table, "7 7", "10 9", "7", "Hint Hit") == set()
    assert await play(table, "7 7", "10 9", "7", "Hit") == {"Lucky sevens"}


async def test_a_run_of_right_moves_is_ended_by_a_mistake_or_a_hint(table):
    right = "10 3", "10 9", "7", "Hit Stay"
    for before, dealt, earns, after in [
        (22, right, set(), 24),
        (23, ("10 3", "10 9", "7", "Hint Hit Stay"), set(), 0),
        (23, ("10 3", "10 9", "2", "Hit Stay"), set(), 0),
        (24, ("10 3", "10 9", "2", "Hit Stay"), {"Steady hand"}, 0),  # before the mistake
        (98, right, {"By the book"}, 100),
    ]:
        sql(table.database, "UPDATE wallets SET right_moves = :moves", moves=before)
        assert await play(table, *dealt) == earns
        assert sql(table.database, "SELECT right_moves FROM wallets") == [(after,)]


async def test_a_move_that_the_clock_makes_is_no_skill(table):
    table.stack("10 2", dealer="5 10", then="10")
    await table.bet(table.alice, 10)
    await table.wait(31)
    assert table.bankroll(table.alice) == 1_020 and "badge" not in table.text
    assert sql(table.database, "SELECT right_moves FROM wallets") == [(1,)]


async def test_with_badges_off_none_is_given_or_shown(table):
    await play(table, "6 7", "10 9", "8", "Hit")
    choose(table.database, table.guild.id, badges=False)
    assert await play(table, "7 7", "10 9", "7", "Hit") == set()
    card = (await table.slash(table.alice, "stats")).response
    assert "Badges" not in card.content and "Badges" not in lit(card)
    stale = await table.press((table.alice, f"bj:badges:{table.alice.id}:0"))
    assert "turned off" in private(*stale)
    choose(table.database, table.guild.id, badges=True)
    assert (await table.ask(table.alice, "stats")).endswith("Badges: Staircase")


@pytest.mark.parametrize(
    ("deed", "name"), [(Deed.PERFECT_CHALLENGE, "Flawless"), (Deed.DUEL_WON, "Duellist")]
)
async def test_a_feat_earns_its_badge_once_and_a_card_with_no_bankroll(room, deed, name):
    feat = Feat(room.guild.id, room.bob.id, deed, 0)
    with room.database.transaction() as tx:
        (key,), again = hooks.report(tx, feat), hooks.report(tx, feat)
    assert name in str(NEWS[key]("Bob")) and again == []
    card = (await room.slash(room.bob, "stats")).response
    assert name in card.content and card.attachments and "Details" not in lit(card)


async def test_a_perfect_challenge_earns_its_own_badge_and_none_for_its_cards(room):
    choose(room.database, room.guild.id, pictures=False)
    page = (await room.slash(room.bob, "challenge")).response
    await room.bob.click(page, label="Start")
    await play_out(room, room.bob, page, best)
    assert "earns a badge: **Flawless**" in text_of(page)
    assert (await room.ask(room.bob, "stats")).splitlines()[1:] == [
        "Challenge streak: 1 day",
        "🏅 Badges: Flawless",
    ]


async def test_only_a_round_that_earns_a_badge_waits_for_the_database(table, monkeypatch):
    waits = []
    for name in "rows", "changes", "execute":
        ask = getattr(Transaction, name)
        monkeypatch.setattr(Transaction, name, lambda *a, ask=ask: waits.append(a) or ask(*a))

    def counted(*round_played):
        before = len(waits)
        news = awards._for_a_round(*round_played)
        added.append(len(waits) - before)
        return news

    added = []
    monkeypatch.setattr(on_played, "functions", [counted])
    await play(table, "10 3", "10 9", "7", "Hit Stay")
    await play(table, "7 7", "10 9", "7", "Hit")
    assert added == [0, 2]


def test_no_two_badges_share_a_key_or_a_medal():
    assert len({b.key for b in BADGES}) == len({b.mark for b in BADGES}) == len(BADGES)


async def test_a_first_season_is_announced_with_its_badge_and_a_second_is_not(room):
    await seasons.set_up(room)
    for _ in range(2):
        await room.deal("10 9", dealer="10 8")
        await room.all_stay()
        await room.slash(room.alice, "end")
        await room.confirm("end-season")
    first, second = seasons.announcements(room)
    assert "🏅 Alice earns a badge: **Top of the table**" in first
    assert "Alice is the champion" in second and "badge" not in second


@pytest.mark.parametrize("badges", [True, False])
async def test_a_first_event_is_announced_with_its_badge_unless_badges_are_off(room, badges):
    choose(room.database, room.guild.id, badges=badges)
    await (event := Event(room)).open(2)
    await event.start()
    await event.play(*event.threads, dict(zip(event.players, [50, 10], strict=True)))
    news = "🏅 P0 earns a badge: **Main event**"
    assert (news in event.podiums[0].content) == badges
