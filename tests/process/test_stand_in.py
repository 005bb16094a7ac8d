"""The loopback Discord must be as strict as the real one, or the other tests prove little."""

import aiohttp
import pytest

from tests.support.discord_server import TOKEN


@pytest.fixture
async def call(server):
    address, token = f"http://127.0.0.1:{server.port}", {"Authorization": f"Bot {TOKEN}"}
    async with aiohttp.ClientSession(address, headers=token) as session:

        async def call(method, path, **body):
            async with session.request(method, f"/api/v10{path}", json=body) as response:
                return response.status, response.headers, await response.json()

        yield call


async def test_a_servers_channels_share_a_bucket_for_threads(server, call, monkeypatch):
    monkeypatch.setattr("tests.support.discord_limits.GLOBAL_PER_SECOND", 100)
    one, other, elsewhere = server.channel(), server.channel(), server.channel(9 << 22)
    made = [await call("POST", f"/channels/{one.id}/threads", name="a") for _ in range(50)]
    first = made[0][1]
    assert (first["X-RateLimit-Remaining"], first["X-RateLimit-Reset-After"]) == ("49", "300.000")
    status, headers, body = await call("POST", f"/channels/{other.id}/threads", name="a")
    assert (status, headers["X-RateLimit-Scope"], body["global"]) == (429, "user", False)
    assert (await call("POST", f"/channels/{elsewhere.id}/threads", name="a"))[0] == 200


async def test_the_global_limit_spares_only_answers_to_interactions(server, call):
    server.limits.spring_global(60)
    status, headers, body = await call("GET", "/users/@me")
    assert (status, headers["X-RateLimit-Global"], body["global"]) == (429, "true", True)
    assert 0 < body["retry_after"] <= 60
    assert (await call("POST", "/webhooks/1/token1"))[0] == 404
