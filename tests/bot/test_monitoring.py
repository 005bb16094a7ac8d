import asyncio
import logging
from contextlib import closing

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
    probe = Probe(lambda: asyncio.sleep(0, {"shards": True}), database)
    responses = await asyncio.gather(*(probe.page() for _ in range(500)))
    assert ({response.status for response in responses}, len(transactions)) == ({200}, 1)


@pytest.mark.parametrize(("life_s", "later_clients"), [(0.1, 0), (600, 4)])
async def test_an_idle_client_is_dropped_in_time_or_to_make_room(
    monkeypatch, life_s, later_clients
):
    monkeypatch.setattr(server, "CONNECTION_LIFE_S", life_s)
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 4)
    port = free_port()
    async with server.serving({"/metrics": metrics_page}, "127.0.0.1", port):
        ends = [await asyncio.open_connection("127.0.0.1", port) for _ in range(1 + later_clients)]
        assert await asyncio.wait_for(ends[0][0].read(), 30) == b""
        for _, writer in ends:
            writer.close()


async def test_a_crowd_of_prompt_clients_is_answered_in_full(monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 64)  # macOS allows a process 256 files
    port = free_port()
    async with server.serving({"/metrics": metrics_page}, "127.0.0.1", port):

        async def ask():
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            with closing(writer):
                writer.write(b"GET /nothing HTTP/1.0\r\n\r\n")
                return await reader.readline()

        answers = await asyncio.gather(*(ask() for _ in range(100)))
    assert set(answers) == {b"HTTP/1.0 404 Not Found\r\n"}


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
