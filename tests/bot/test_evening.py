"""The first rounds of benchmarks/evening.py."""

import pytest

from benchmarks.evening import Evening


@pytest.mark.parametrize("pace", ["In turn", "Together"])
async def test_four_friends_with_chatter_a_slow_one_and_double_taps(room, pace):
    report = await Evening(room, seed=1).play(pace, rounds=4)
    assert min(report.double_taps, report.pings, report.reposts) > 0
    assert (report.unwanted_stakes, report.unwanted_moves, report.unwarned_timeouts) == (0, 0, 0)
    assert report.bot_messages == 1
