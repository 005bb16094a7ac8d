"""One rule: a person who is in the server now, and is not banned."""

import re

import pytest
from sqlalchemy import select

from bot.publisher import members
from bot.store import eligibility, ledger, wallets
from bot.store.schema import metadata, muted
from tests.support.rigging import sql


async def names(room, **options):
    """Each place and name, as the manager sees them."""
    return re.findall(r"#(\d+)\*\* (\w+)", await room.ask(room.manager, "leaderboard", **options))


def look_ups(room):
    return [
        each for each in room.env.http_requests if each.method == "GET" and "/members/" in each.path
    ]


def import_balances(room, amounts):
    with room.database.transaction() as tx:
        wallets.create_empty(tx, room.guild.id, amounts)
        held = wallets.get(tx, room.guild.id, amounts, lock=True).values()
        ledger.set_balances(tx, [(w, amounts[w.user_id]) for w in held], ledger.Kind.IMPORT, 1)


@pytest.mark.on_both_databases
async def test_a_ban_its_lifting_and_its_end_count_at_once(room):
    await room.admin("give", player=room.bob, amount=900)
    await room.ask(room.alice, "daily")
    await room.admin("ban", player=room.bob)
    assert await names(room) == [("1", "Alice")]
    own = await room.ask(room.bob, "leaderboard")
    assert "no place while you're banned" in own and "Bob" not in own
    await room.admin("unban", player=room.bob)
    assert await names(room) == [("1", "Bob"), ("2", "Alice")]
    await room.admin("ban", player=room.bob, length="1 hour")
    assert await names(room) == [("1", "Alice")]
    await room.wait(3_601)
    assert await names(room) == [("1", "Bob"), ("2", "Alice")]


@pytest.mark.on_both_databases
async def test_the_banned_are_not_counted_in_a_place_on_another_page(room):
    rivals = [room.member(f"rival{number}") for number in range(12)]
    for number, rival in enumerate(rivals):
        await room.admin("give", player=rival, amount=1_000 + number)
    await room.ask(room.alice, "daily")
    await room.admin("ban", player=rivals[-1])
    assert await names(room, page=2) == [("11", "rival0"), ("12", "Alice")]
    assert "**#12** Alice (you)" in await room.ask(room.alice, "leaderboard")


async def test_a_ban_names_nobody_who_is_forgotten_and_still_unranks_them(room):
    await room.admin("give", player=room.bob, amount=900)
    await room.admin("ban", player=room.bob)
    assert await names(room) == []
    await room.forget(room.bob)
    stored = repr([sql(room.database, f"SELECT * FROM {name}") for name in metadata.tables])
    assert str(room.bob.id) not in stored
    await room.admin("give", player=room.bob, amount=900)
    assert await names(room) == []


async def test_a_returner_is_ranked_from_their_next_command_whatever_it_is(room):
    await room.admin("give", player=room.bob, amount=900)
    room.guild.remove_member(room.bob)
    assert await names(room) == []
    await room.slash(room.guild.add_member(room.bob.user), "help")
    assert await names(room) == [("1", "Bob")]


async def test_imported_ids_are_unranked_until_seen_and_cost_no_look_ups(room):
    await room.ask(room.alice, "daily")
    import_balances(room, dict.fromkeys([room.bob.id, *range(1, 201)], 9_000_000))
    for page in (1, 5):
        assert await names(room, page=page) == [("1", "Alice")]
    await room.ask(room.bob, "balance")
    assert await names(room) == [("1", "Bob"), ("2", "Alice")]
    assert look_ups(room) == []


@pytest.mark.on_both_databases
async def test_the_filter_and_the_condition_agree_with_or_without_a_wallet(room):
    people = [room.alice, room.bob, room.carol, *map(room.member, ["Dan", "Eve"])]
    ids, guild_id = [each.id for each in people], room.guild.id
    for each in people[:2]:
        await room.ask(each, "daily")
    for user_id in ids:
        sql(room.database, "INSERT INTO muted VALUES (:id)", id=user_id)  # any table of user ids
    await room.admin("ban", player=people[4])
    for leaver in (room.bob, room.carol):
        room.guild.remove_member(leaver)

    def by_the_condition():
        with room.database.transaction() as tx:
            ranked = eligibility.is_ranked(guild_id, muted.c.user_id, 0)
            return sorted(tx.scalars(select(muted.c.user_id).where(ranked)))

    with room.env.time_context():
        ranked = await members.ranked_now(room.env.bot, room.database, guild_id, ids)
    assert ranked == by_the_condition() == [ids[0], ids[3]]
    await room.slash(room.guild.add_member(room.carol.user), "help")
    assert by_the_condition() == [ids[0], ids[2], ids[3]]
    await room.wait(8 * 3_600)
    assert sql(room.database, "SELECT * FROM sightings") == []
