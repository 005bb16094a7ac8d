import asyncio
import logging

import pytest
from sqlalchemy import event

from bot import metrics
from bot.owner import logs
from bot.web import server
from bot.web.pages import metrics_page, render
from bot.web.probe import Probe
from tests.support.postgres import free_port


def test_a_link_to_another_page_of_the_docs_becomes_its_text():
    html = render("See [backups](deploy.md#backups) and [the terms](https://example.com/a). <b>")
    assert html == (
        '<p>See backups and <a href="https://example.com/a">the terms</a>. &lt;b&gt;</p>\n'
    )


async def test_a_flood_of_health_probes_shares_one_transaction(database):
    transactions = []
    event.listen(database.engine, "begin", transactions.append)
    probe = Probe(lambda: asyncio.sleep(0, True), database)
    responses = await asyncio.gather(*(probe.page() for _ in range(500)))
    assert ({response.status for response in responses}, len(transactions)) == ({200}, 1)


@pytest.mark.parametrize(("life_s", "later_clients"), [(0.1, 0), (600, server.MAX_CONNECTIONS)])
async def test_an_idle_client_is_dropped_in_time_or_to_make_room(
    monkeypatch, life_s, later_clients
):
    monkeypatch.setattr(server, "CONNECTION_LIFE_S", life_s)
    port = free_port()
    async with server.serving({"/metrics": metrics_page}, "127.0.0.1", port):
        ends = [await asyncio.open_connection("127.0.0.1", port) for _ in range(1 + later_clients)]
        assert await asyncio.wait_for(ends[0][0].read(), 30) == b""
        for _, writer in ends:
            writer.close()


async def test_each_summary_counts_what_happened_since_the_last(caplog):
    caplog.set_level(logging.INFO, "bot.owner.logs")
    summarising = asyncio.create_task(logs.summarise(every_s=0.01))
    await asyncio.sleep(0)
    metrics.open_tables.set(4)
    for outcome, seconds in (("taken", 0.125), ("refused", 0.375)):
        metrics.clicks.labels(outcome).inc()
        metrics.answer_seconds.observe(seconds)
    metrics.api_errors.inc(3)
    async with asyncio.timeout(30):
        while len(caplog.messages) < 2:
            await asyncio.sleep(0.01)
    summarising.cancel()
    assert caplog.messages[:2] == [
        f"Summary: open tables 4, clicks {clicks}, mean answer {ms} ms, pictures shed 0, "
        f"Discord errors {errors}, database errors 0."
        for clicks, ms, errors in ((2, 250, 3), (0, 0, 0))
    ]
