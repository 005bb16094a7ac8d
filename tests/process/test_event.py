from benchmarks.event import Run
from tests.support.rigging import problems, sql


async def test_an_event_of_49_reaches_its_podium_through_eleven_kills(server, bots, database):
    run = Run(server, bots, rounds=2, faults=False)
    podium = await run.play()
    assert "🥉" in podium and "has been paid" in podium
    assert (run.kills, len(server.threads(run.hall)), len(run.hall.messages)) == (11, 8, 2)
    for thread in server.threads(run.hall):
        assert len(thread.messages) == 2, [each.body for each in thread.messages.values()]
    assert sql(database, "SELECT to_wallet FROM ledger WHERE kind = 'prize'") == [(50_000,)]
    in_a_second, on_one_route = run.busiest()
    assert (in_a_second <= 50, on_one_route <= 5, problems(database)) == (True, True, [])
