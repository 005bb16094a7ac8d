import json
import re

import pytest

from bot.casino import audit_log
from bot.casino.audit_log import Act, Details
from tests.support.rigging import sql
from tests.support.room import private


def record(room, *entries):
    with room.database.transaction() as tx:
        for details in entries:
            audit_log.record_own(tx, room.guild.id, 1, "en-US", details)


async def test_entries_are_stored_as_the_last_release_reads_them(room):
    record(
        room,
        Details(Act.LOBBY, channel_id=7),
        Details(Act.SEASON_OVER, season=8),
        Details(Act.IMPORT, bankrolls=9),
    )
    stored = sql(room.database, "SELECT deed FROM log ORDER BY id")
    assert [json.loads(text) for (text,) in stored] == [
        {"version": 1, "kind": "lobby", "amount": 7},
        {"version": 1, "kind": "season over", "amount": 8},
        {"version": 1, "kind": "import", "amount": 9},
    ]
    shown = await room.admin("log")
    assert all(part in shown for part in ("lobby in <#7>", "Season 8 is over", "9 in all"))


async def test_the_log_follows_a_weekly_event(room):
    acts = [Act.SERIES, Act.SERIES_PAUSED, Act.NO_SERIES]
    record(room, *(Details(act, channel_id=7) for act in acts))
    _, stopped, paused, begun = (await room.admin("log")).splitlines()
    assert "set up a weekly event in <#7>" in begun
    assert "in <#7> is paused" in paused
    assert "stopped the weekly event in <#7>" in stopped


async def test_a_reason_is_shown_as_typed(room):
    shown = {
        "山田　太郎 👩‍👩‍👧 a\\_b": "`山田　太郎 👩‍👩‍👧 a\\_b`",
        "1`2": "`` 1`2 ``",
        "1```2": "`` 1`\u200b`\u200b`2 ``",
        "1\u202e2\n3": "`12 3`",
    }
    for typed, quoted in shown.items():
        await room.admin("give", player=room.bob, amount=1, reason=typed)
        assert (await room.admin("log")).splitlines()[1].endswith(f". {quoted}")


@pytest.mark.on_both_databases
async def test_a_players_log_lists_each_import_that_changed_their_bankroll(room):
    for amount in (10, 20, 20, 30):
        await room.confirm("import", file=("a.json", json.dumps({room.bob.id: amount}).encode()))
        for _ in range(2):
            await room.wait(1)
            await room.admin("ban", player=room.bob)
        await room.wait(1)
    shown = await room.manager.slash(room.channel, "blackjack-admin log", player=room.bob)
    first = private(shown)
    await room.manager.click(shown.response, label="Next")
    assert re.findall(r"banned <|from \d+ to \d+", first + private(shown)) == [
        *["banned <", "banned <", "from 20 to 30"],
        *["banned <"] * 4,
        *["from 10 to 20", "banned <", "banned <", "from 0 to 10"],
    ]
    assert f"{room.manager.mention} imported a file that set {room.bob.mention}" in first
    await room.forget(room.manager)
    assert "An import set" in await room.admin("log", player=room.bob)


async def test_what_a_manager_gave_themselves_outlasts_forget_me(room):
    await room.admin("give", player=room.manager, amount=1_000_000, reason="7")
    await room.forget(room.manager)
    assert (
        f"{room.manager.mention} gave 1,000,000 to {room.manager.mention}, making 1,001,000. `7`"
        in await room.admin("log")
    )


async def test_a_page_far_past_the_end_is_empty(room):
    await room.start()
    for user_id in (0, room.bob.id):
        (page,) = await room.press((room.manager, f"bj:log:{user_id}:{2**63 - 1}"))
        assert "Nothing has been recorded" in private(page)
