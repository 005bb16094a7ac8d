import json

import pytest

from tests.support.room import private


async def page_of(room, member):
    await room.start()
    (page,) = await room.press((room.manager, "bj:moderation-page"))
    await room.manager.select(page.response, [member], custom_id="bj:member-pick")
    return page


async def fill(room, page, label, **answers):
    form = await room.manager.click(page.response, label=label)
    return await room.manager.submit_modal(form, answers)


@pytest.mark.on_both_databases
async def test_a_manager_moderates_by_tapping_on_one_page(room):
    page = await page_of(room, room.bob)
    assert private(page) == f"{room.bob.mention} has no bankroll here yet."
    for label, answers, chips in [
        ("Give", {"amount": "1k", "reason": "7"}, 2_000),
        ("Take", {"amount": "half"}, 1_000),
        ("Set", {"amount": "0"}, 0),
        ("Reset", {"net": ["yes"]}, 1_000),
    ]:
        await fill(room, page, label, **answers)
        assert (f"**{chips:,}** chips" in private(page), room.bankroll(room.bob)) == (True, chips)
    await fill(room, page, "Ban", length=["1 hour"])
    assert "banned until" in private(page)
    assert "banned you" in await room.ask(room.bob, "daily")
    await fill(room, page, "Lift the ban")
    await room.bet(room.bob, 100)
    await room.manager.click(page.response, label="Log")
    assert all(part in private(page) for part in ("lifted", "their net to 0", "2,000. `7`"))
    await room.manager.click(page.response, label="This member")
    assert "has **900** chips. They also have **100** in play." in private(page)
    await fill(room, page, "Ban", length=["for good"])
    assert ("for good" in private(page), room.bankroll(room.bob)) == (True, 1_000)
    await room.manager.click(page.response, label="Back")
    assert private(page).startswith("**Moderation**")


async def test_an_amount_that_cannot_be_given_says_why(room):
    page = await page_of(room, room.bob)
    for typed, why in [("0", "from 1 to"), ("9" * 30, "from 1 to"), ("-5", "negative")]:
        assert why in private(await fill(room, page, "Give", amount=typed))
    assert "Nothing has been recorded" in await room.admin("log")


async def test_every_button_and_form_is_for_staff_alone(room):
    await room.start()
    bob = room.bob.id
    ids = ["bj:moderation-page", f"bj:member:{bob}", f"bj:member-ask-give:{bob}"]
    for answer in await room.press(*((room.bob, each) for each in ids)):
        assert "Manage Server" in private(answer)
    fields = [{"type": 18, "component": {"type": 4, "custom_id": "amount", "value": "5"}}]
    for act in ("give", "reset", "unban"):
        forged = room.send(
            room.bob, {"custom_id": f"bj:member-{act}:{bob}", "components": fields}, kind=5
        )
        await room.env.settle()
        assert "Manage Server" in private(forged)


async def test_a_bot_can_be_reset_only_if_an_import_gave_it_a_bankroll(room):
    robot = room.guild.add_member(room.env.create_user("robot", bot=True))
    page = await page_of(room, robot)
    assert private(page).startswith("**Moderation**")
    await room.confirm("import", file=("a.json", json.dumps({robot.id: 10**9}).encode()))
    assert "**1,000**" in await room.admin("reset", player=robot)
