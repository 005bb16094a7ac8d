import signal
import sys

from tests.support.proxy import Proxy

OVER_TLS = """
import sys, discord, yarl
from bot.__main__ import main
discord.http.Route.BASE = f"https://{sys.argv[1]}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"wss://{sys.argv[1]}/gateway")
sys.exit(main(sys.argv[2:]))
"""


async def test_at_boot_it_waits_for_discord_and_then_logs_in_once(server, bots, deal):
    server.inject("setup", status=503)
    bot = await bots.start()
    assert "Cannot reach Discord (HTTP 503)" in bots.log
    await deal("10 9", "10 8")
    assert await bots.stop(bot, signal.SIGTERM) == 0
    assert (server.gateway.logins, "Unclosed" in bots.log) == (1, False)


async def test_with_few_logins_left_it_waits_for_more_and_can_be_stopped(server, bots):
    server.login_limit |= {"remaining": 3, "reset_after": 3_600_000}
    bot = bots.launch()
    await bots.prints(bot, "Only 3 of today's logins are left.* Waiting 3600 s")
    assert (await bots.stop(bot, signal.SIGTERM), server.gateway.logins) == (0, 0)


async def test_with_only_a_proxy_to_get_out_by_a_hand_is_played(server, bots, deal, tmp_path):
    async with Proxy(server, tmp_path, password="hunter2@/") as proxy:
        server.gateway.url = f"wss://{proxy.address}/gateway"
        command = sys.executable, "-c", OVER_TLS, proxy.address
        through = f"me:hunter2%40%2F@127.0.0.1:{proxy.port}"
        trust = {"SSL_CERT_FILE": str(proxy.certificate)}

        exempt = bots.launch(*command, HTTPS_PROXY=through, no_proxy="a.test, 127.0.0.1", **trust)
        await bots.prints(exempt, rf"Cannot reach Discord \({proxy.address}: Connection refused")
        await bots.stop(exempt)
        assert proxy.requests == 0

        await bots.start(*command, HTTPS_PROXY=f"http://{through}", **trust)
        channel = await deal("10 9", "10 8")
        await server.click(channel, 1, "Stay")
        await channel.shows("**+100**")
        server.delete_message(channel.table)
        await channel.shows("**+100**")
        assert "**1,100**" in await server.slash(channel, 1, "blackjack balance").answer()

        wrong = f"http://me:hunter2@127.0.0.1:{proxy.port}"
        status, said = await bots.run("doctor", https_proxy=wrong)
        assert (status, "proxy refused the user" in said, "hunter2" in said) == (1, True, False)
