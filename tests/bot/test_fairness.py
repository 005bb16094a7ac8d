"""The way from a table to its commitment, and from there to the proof."""

import re

from game.proof_file import read_proof
from tests.support.rigging import choose
from tests.support.room import lit, private


async def fairness(member, table):
    page = (await member.click(table, label="More")).response
    await member.click(page, label="Fairness")
    return page, re.search(r"`(\w{64})`", page.content)[1]


async def proof_in(answer):
    proof = read_proof(await answer.response.attachments[0].read())
    proof.verify()
    return proof


async def test_an_onlooker_shares_the_commitment_before_a_bet_and_later_gets_its_proof(room):
    await room.start(shuffle="Every round", players=1)
    page, promised = await fairness(room.bob, room.table)
    assert promised not in room.text and "Proof of the last shoe" not in lit(page)
    await room.bob.click(page, label="Share")
    assert promised in room.channel.history()[-1].content
    await room.click(room.alice, "10")
    waiting = await room.slash(room.bob, "verify")
    assert "still in play" in private(waiting) and list(lit(waiting.response)) == ["Fairness"]
    await room.all_stay()
    page, following = await fairness(room.bob, room.table)
    assert following != promised and "next shoe's commitment" in page.content
    answer = await room.bob.click(page, label="Proof of the last shoe")
    assert (await proof_in(answer)).commitment == promised
    checker = (await room.bob.click(answer.response, label="Checker")).response
    assert b"blackjack-shuffle-v1" in await checker.attachments[0].read()
    await room.ask(room.alice, "end")
    assert "has closed" in private(await room.bob.click(page, label="Share"))
    assert (
        await proof_in(await room.click(room.carol, "Verify the shuffle"))
    ).commitment == promised


async def test_verify_leads_a_solo_player_to_their_proof(room):
    assert "no proof to give" in await room.ask(room.alice, "verify")
    await room.admin("settings", rules="Classic")
    hand = (await room.slash(room.alice, "play")).response
    await room.alice.click(hand, label="Stay")
    way = (await room.slash(room.alice, "verify")).response
    assert len((await proof_in(await room.alice.click(way, label="Prove this shoe"))).rounds) == 1
    more = (await room.alice.click(hand, label="More")).response
    assert await proof_in(await room.alice.click(more, label="Fairness"))


async def test_at_the_cut_card_a_solo_player_is_told_which_shoe_is_which(room):
    choose(room.database, room.guild.id, rules="Classic", fresh_shoe=True)
    hand = (await room.slash(room.alice, "play")).response
    _, dealt_from = await fairness(room.alice, hand)
    await room.alice.click(hand, label="Stay")
    page, _ = await fairness(room.alice, hand)
    assert "last shoe is finished" in page.content and "Prove this shoe" not in lit(page)
    answer = await room.alice.click(page, label="Proof of the last shoe")
    assert (await proof_in(answer)).commitment == dealt_from


async def test_verify_finds_the_shoe_that_someone_played_in_another_channel(room):
    await room.start(players=1, shuffle="Every round")
    await room.click(room.alice, "10")
    await room.all_stay()
    room.channel = room.guild.create_text_channel("other")
    assert await proof_in(await room.slash(room.alice, "verify"))
