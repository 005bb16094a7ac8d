import asyncio
import sys

from tests.support import rigging

WITH_EXTRA_RULE = sys.executable, "-m", "tests.support.extra_rule"


async def test_a_declared_rule_brings_its_option_setting_flag_and_help_line(server, bots):
    first, second = server.channel(), server.channel()
    await bots.start(*WITH_EXTRA_RULE, "bot.__main__")
    settings = server.slash(first, 1, "blackjack-admin settings", on21="Stop")
    assert "What 21 does: **Stop**" in await settings.answer()
    await server.slash(second, 1, "blackjack start", on21="Wait")
    for channel, rule in ((first, "a hand will Stop."), (second, "a hand will Wait.")):
        home = server.slash(channel, 1, "blackjack help")
        await home.answer()
        assert rule in await server.click(channel, 1, "Rules", on=home.private).answer()

    advise = "advise --hand A,5,5 --dealer 6 --stop-on-21 --json"
    terminal = bots.launch(*WITH_EXTRA_RULE, "game.terminal.cli", *advise.split())
    await bots.prints(terminal, '"hit": null')


async def test_unusual_rules_play_at_once_and_are_graded_once_their_chart_is_ready(
    server, bots, deal, database
):
    await bots.start()
    channel = await deal("10 9", "10 8")
    rigging.change_rules(database, stay_on_21=True)
    for number in range(2, 120):
        await server.click(channel, 1, "Stay")
        graded = await server.slash(channel, 1, "blackjack stats").answer()
        if "no moves yet" not in graded:
            break
        await asyncio.sleep(1)
        rigging.stack_shoe(database, channel.id, "10 9", dealer="10 8")
        await server.click(channel, 1, "Same bet")
        await channel.shows(f"Round {number}")
    assert number > 2
    assert "1 of 1 move (100%)" in graded
