import json

from bot.casino import audit_log
from bot.casino.audit_log import Act, Details
from tests.support.rigging import sql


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
