import signal
from copy import deepcopy

import pytest

from tests.support import discord_payloads as payloads
from tests.support.discord_server import ENTRY_POINT


def installs(*scopes, permissions=0):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": permissions}}


ONLY_COMMANDS = installs("applications.commands")
WITH_THE_BOT = installs("applications.commands", "bot", permissions=payloads.BOT_PERMISSIONS)


def as_discord_makes_it(server, contexts="01"):
    config = dict.fromkeys(contexts, ONLY_COMMANDS)
    server.application |= {"description": "", "icon": None, "integration_types_config": config}


async def test_a_first_run_sets_the_application_up_and_says_each_next_step(server, bots):
    as_discord_makes_it(server)
    bot = await bots.start()
    await bots.prints(bot, "Set the application's icon")
    assert server.application["integration_types_config"] == {"0": WITH_THE_BOT, "1": ONLY_COMMANDS}
    assert "/blackjack play" in server.application["description"]
    assert server.application["icon"].startswith("data:image/png;base64,")

    await bots.prints(bot, r"Next, add the bot to your server: open \S+scope=bot")
    assert "type /blackjack play" not in bots.log
    channel = server.channel()
    server.gateway.dispatch(
        channel.guild_id, "GUILD_CREATE", server.guild_payload(channel.guild_id)
    )
    await bots.prints(bot, "type /blackjack play")
    assert "Dealer" in await server.slash(channel, 1, "blackjack play", bet="10").answer()


@pytest.mark.parametrize(
    "chosen",
    [
        {"integration_types_config": {"0": installs("bot", permissions=2048)}},
        {"integration_types_config": {"0": {}}},  # no install link
        {
            "integration_types_config": {"0": ONLY_COMMANDS},
            "custom_install_url": "http://127.0.0.1",
        },
    ],
)
async def test_what_the_owner_chose_is_kept(server, bots, chosen):
    server.application |= chosen
    before = deepcopy(server.application)
    server.application["icon"] = None  # the last thing to be set
    await bots.prints(await bots.start(), "Set the application's icon")
    assert server.application | {"icon": before["icon"]} == before


async def test_a_refusal_stops_nothing_and_user_installs_stay_off(server, bots, deal):
    as_discord_makes_it(server, contexts="0")
    server.inject("edit_application")
    server.inject("edit_application", status=403, code=20012)
    bot = await bots.start()
    await bots.prints(bot, "Could not set the application's description(?s:.*)Set the .* icon")
    assert server.application["integration_types_config"] == {"0": WITH_THE_BOT}
    await deal("10 9", "10 8")
    assert await bots.stop(bot, signal.SIGTERM) == 0


async def test_commands_register_beside_an_activitys_entry_point(server, bots):
    launch = {
        "id": "9",
        "application_id": "1",
        "type": ENTRY_POINT,
        "name": "launch",
        "description": "",
    }
    server.commands = [launch]
    await bots.start()
    assert [each["name"] for each in server.commands] == ["launch", "blackjack", "blackjack-admin"]
    assert server.commands[1]["options"][0]["description_localizations"]
    assert "ok   The slash commands are registered" in (await bots.run("doctor"))[1]
