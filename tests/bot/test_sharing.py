import discord
import pytest

from tests.support.rigging import sql
from tests.support.room import lit, plain, private


@pytest.fixture(autouse=True)
async def two_rounds(room):
    await room.deal("10 9", dealer="10 8")
    await room.all_stay()
    room.stack("10 6", dealer="10 8")
    await room.click(room.alice, "50")
    await room.all_stay()


async def share(room, member, command, label="Share", **options):
    return await member.click((await room.slash(member, command, **options)).response, label=label)


@pytest.mark.parametrize(
    ("command", "label", "options", "said"),
    [
        ("stats", "Share", {}, "Hands: 2"),
        ("history", "Share", {}, "`10♠ 6♠` 16 · bet 50 · Lose"),
        ("history", "Share 2", {}, "`10♠ 9♠` 19 · bet 100 · Win"),
        ("leaderboard", "Share", {}, "· 1,050"),
        ("leaderboard", "Share", {"by": "Net winnings"}, "· +50"),
    ],
)
async def test_share_posts_to_the_channel_and_says_who_did(room, command, label, options, said):
    await share(room, room.alice, command, label, **options)
    posted = room.channel.history(viewer=room.bob)[-1]
    assert said in plain(posted.content)
    assert posted.content.endswith(f"Shared by {room.alice.mention}")
    assert "you" not in posted.content.lower()
    assert room.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}
    assert len(posted.attachments) == (command == "stats")


@pytest.mark.on_both_databases
async def test_sharing_is_limited_for_each_person_and_each_channel(room):
    async def allowed(member):
        return not (await share(room, member, "leaderboard")).ephemeral

    assert [await allowed(room.alice), await allowed(room.bob)] == [True, False]
    await room.wait(15)
    await room.restart()
    assert "Try again <t:" in private(await share(room, room.alice, "stats"))
    assert await allowed(room.bob)
    await room.wait(45)
    assert await allowed(room.alice)


async def test_nobody_shares_anothers_round_or_where_they_cannot_speak(room):
    table_id = room.buttons["More"].rpartition(":")[2]
    (theirs,) = await room.press((room.bob, f"bj:share-round:{table_id}:1"))
    assert "not in your history" in private(theirs)
    hush = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    question = await room.slash(room.bob, "leaderboard")
    quiet = room.guild.create_text_channel("quiet", overwrites=hush)
    channels = room.env.backend.channels
    channels[room.channel.id].overwrites = channels[quiet.id].overwrites
    assert "where you can send" in private(await room.bob.click(question.response, label="Share"))


async def test_the_limit_on_sharing_outlasts_forget_me(room):
    await share(room, room.bob, "leaderboard")
    await room.wait(20)
    await room.forget(room.bob)
    assert "Try again <t:" in private(await share(room, room.bob, "leaderboard"))


async def test_a_shared_solo_round_opens_only_its_own_shoe(room):
    await room.admin("settings", rules="Classic", decks=1)
    hand = (await room.slash(room.bob, "play")).response
    while len(shoes := sql(room.database, "SELECT table_id, last_round FROM proofs")) < 2:
        await room.wait(1)
        await room.bob.click(hand, label="Stay" if "Stay" in lit(hand) else "Again")
    shared, other = (f"{table_id:x}-{number}" for table_id, number in shoes)
    assert "no proof" in await room.ask(room.alice, "verify", round=shared)
    (posted,) = await room.press((room.bob, "bj:share-round:{}:{}".format(*shoes[0])))
    assert "but no other" in posted.response.content
    assert "This is the proof" in await room.ask(room.alice, "verify", round=shared)
    assert "no proof" in await room.ask(room.alice, "verify", round=other)
    assert "This is the proof" in await room.ask(room.bob, "verify", round=other)
