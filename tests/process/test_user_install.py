import asyncio

import pytest

from tests.support import rigging


@pytest.mark.parametrize("portal", ["off", "on", "on, but refused"])
async def test_commands_are_registered_whether_or_not_user_installs_are_on(server, bots, portal):
    if portal != "off":
        server.application["integration_types_config"] = {"0": {}, "1": {}}
    if portal == "on, but refused":
        server.on_request = lambda line, _: (
            line.startswith("PUT") and server.application.pop("integration_types_config", None)
        )
    await bots.start()
    offered = {
        each["name"]: (each["integration_types"], each["contexts"]) for each in server.commands
    }
    everywhere = ([0, 1], [0, 1, 2]) if portal == "on" else ([0], [0, 1])
    assert offered == {"blackjack": everywhere, "blackjack-admin": ([0], [0])}


async def test_a_server_without_the_bot_shares_the_personal_bankroll_of_a_dm(
    server, bots, database
):
    elsewhere, dm = server.channel(9 << 22, user_install=True), server.channel(None)
    await bots.start()
    assert "**1,200**" in await server.slash(dm, 7, "blackjack daily").answer()
    assert "had today's" in await server.slash(elsewhere, 7, "blackjack daily").answer()
    assert "needs a server" in await server.slash(elsewhere, 7, "blackjack start").answer()
    server.calls.clear()
    last, answers = await server.slash(elsewhere, 7, "blackjack play", bet="100"), 1
    async with asyncio.timeout(60):
        while not (last.private and "Again" in last.private.buttons):
            await asyncio.sleep(1)  # for the dealer's draws, or for a tap not to be a double one
            for label in {"Stay", "No insurance"} & {*last.private.buttons}:
                last = await server.click(elsewhere, 7, label, on=last.private)
                answers += 1
    assert last.private.has_picture and server.calls.pop("callback") == answers
    assert server.calls.total() <= 1  # the second half of the dealer's reveal
    assert rigging.sql(database, "SELECT scope, hands FROM wallets") == [(7, 1)]
