import asyncio
import re
import signal
from contextlib import suppress

import pytest

from bot.web.server import MAX_CONNECTIONS
from tests.support.bot_process import ROOT, becomes, get
from tests.support.browser import CHROMIUM, page_at
from tests.support.postgres import free_port


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_healthz_follows_the_shards_and_the_database(server, bots, postgres):
    port, metrics_port = free_port(), free_port()
    settings = {"HOST": "127.0.0.1", "PORT": str(port), "METRICS_PORT": str(metrics_port)}
    bot = await bots.start(**settings)
    await becomes(port, 200)
    assert (await bots.run("health", **settings))[0] == 0
    assert "blackjack_database_errors_total 0.0" in (await get(metrics_port, "/metrics"))[1]
    assert (await get(port, "/metrics"))[0] == 404

    postgres.crash()
    try:
        await becomes(port, 503, shards=True, database=False)
        assert (await bots.run("health", **settings))[0] == 1
    finally:
        postgres.start()
    assert re.search("database_errors_total [1-9]", (await get(metrics_port, "/metrics"))[1])

    server.gateway.refusing = True
    await server.gateway.drop()
    await becomes(port, 503, shards=False, database=True)
    assert await bots.stop(bot, signal.SIGTERM) == 0
    assert re.search("Summary: .* database errors [1-9]", bots.log)


async def test_slow_broken_and_oversized_requests_hold_up_nothing(server, bots, deal):
    port = free_port()
    await bots.start(HOST="127.0.0.1", PORT=str(port), LOG_LEVEL="debug")

    async def send(data):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(data)
        return reader, writer

    async def is_hung_up_on(reader):
        with suppress(ConnectionError):
            await asyncio.wait_for(reader.read(), 30)

    slow = [await send(b"GET /verify HTTP/1.1\r\nHo") for _ in range(MAX_CONNECTIONS + 32)]
    rude = [
        await send(b"POST /verify HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\nxx"),
        await send(b"GET /" + b"x" * 1_000_000),
        await send(b"GET / HTTP/1.1\r\nno colon\r\n\r\n"),
        await send(b"GET /privacy HTTP/1.1\r\nHost: x\r\n\r\n" * 10_000),
    ]
    channel = await deal("10 9", "10 8")
    await becomes(port, 200)
    await server.click(channel, 1, "Stay")
    await channel.shows("**+100**")
    await asyncio.gather(*(is_hung_up_on(reader) for reader, _ in slow[:32] + rude))
    assert bots.log.count("Answered '/privacy'") == 1
    assert not re.search(r"token\d|\x1b", bots.log)  # even when debugging
    for _, writer in slow + rude:
        writer.transport.abort()


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
async def test_the_pages_work_in_a_phones_browser_and_the_port_is_not_shared(bots):
    port = free_port()
    settings = {"HOST": "127.0.0.1", "PORT": str(port)}
    await bots.start(LOG_LEVEL="warning", **settings)
    async with page_at(f"http://127.0.0.1:{port}/privacy", width=390) as page:
        assert "/blackjack forget-me" in await page.inner_text("body")
        assert await page.locator("table").count() >= 1
        assert await page.evaluate("document.documentElement.scrollWidth") == 390
        await page.goto(f"http://127.0.0.1:{port}/verify")
        await page.set_input_files("#file", ROOT / "tests/fixtures/proof-1.json")
        assert "Verified" in await page.inner_text("#verdict:not(:empty)")
    assert "INFO" not in bots.log
    status, said = await bots.run(**settings)
    assert (status, "Cannot listen as PORT" in said, "Traceback" in said) == (1, True, False), said
