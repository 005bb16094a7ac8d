"""What the first real server would do to the bot: its limits, its refusals and its surprises."""

import asyncio

from tests.support.bot_process import becomes
from tests.support.discord_payloads import BOT_ID
from tests.support.discord_server import NEVER, Fault
from tests.support.postgres import free_port
from tests.support.rigging import sql
from tests.support.waiting import until


async def ask_for_a_thread(server, lobby, user):
    form = await server.click(lobby, user, "New table")
    answers = {"rules": ["Vegas"], "pace": ["In turn"], "who": ["Public"], "invited": []}
    return await server.submit(form, user, **answers)


async def open_thread(server, lobby, user):
    return await (await ask_for_a_thread(server, lobby, user)).answer(30)


async def with_a_lobby(server, bots):
    hall = server.channel()
    await bots.start()
    await server.slash(hall, 1, "blackjack-admin lobby").answer(30)
    return hall


async def test_a_second_thread_does_not_wait_for_a_bucket_that_has_room(server, bots):
    hall = await with_a_lobby(server, bots)
    for user in (1, 2):
        assert "Your table is open" in await open_thread(server, hall, user)


async def test_one_servers_slow_threads_hold_up_no_other_servers(server, bots):
    slow, other = server.channel(3 << 22), await with_a_lobby(server, bots)
    await server.slash(slow, 1, "blackjack-admin lobby").answer(30)
    server.random_fault = lambda route: route == "new_thread" and Fault(delay_s=NEVER)
    for user in range(1, 7):
        await ask_for_a_thread(server, slow, user)
    server.random_fault = lambda route: None
    assert "Your table is open" in await open_thread(server, other, 9)
    assert server.threads(slow) == []


async def test_an_avatar_is_fetched_once_and_nothing_waits_for_it(server, bots, deal):
    await bots.start()
    server.inject("avatar", delay_s=NEVER)
    channel = await deal("10 9", "10 8")
    await server.click(channel, 1, "Stay")
    await channel.shows("**+100**")
    assert server.avatars_sent == [f"/avatars/1/{1:032x}.png"]


async def test_only_its_own_shards_list_can_say_that_a_server_has_gone(server, bots, database):
    even, odd = 2 << 22, 3 << 22
    for guild_id in (even, odd):
        sql(database, "INSERT INTO installs VALUES (:id, :bot, NULL)", id=guild_id, bot=BOT_ID)
    await bots.start(SHARD_COUNT="2", SHARD_IDS="1")
    await until(lambda: sql(database, "SELECT * FROM installs WHERE removed_ms > 0"))
    await asyncio.sleep(0.5)
    assert sql(database, "SELECT guild_id FROM installs WHERE removed_ms > 0") == [(odd,)]


async def test_a_thread_whose_name_is_refused_gets_a_plain_one(server, bots):
    hall = await with_a_lobby(server, bots)
    server.refused_names.add("user1")
    assert "Your table is open" in await open_thread(server, hall, 1)
    assert [thread.name for thread in server.threads(hall)] == ["Blackjack"]


async def test_calls_resume_after_a_global_429_and_health_fails_until_then(server, bots):
    port, hall = free_port(), server.channel()
    await bots.start(HOST="127.0.0.1", PORT=str(port))
    await becomes(port, 200)
    server.limits.spring_global(9)
    server.slash(hall, 1, "blackjack-admin lobby")
    await becomes(port, 503, shards=True, api=False)
    await hall.shows("Blackjack lobby", within_s=60)
    await becomes(port, 200)
    assert server.limits.refused["global"] <= 3


async def test_an_event_that_cannot_be_parsed_is_logged_and_play_goes_on(server, bots, deal):
    bot = await bots.start()
    channel = await deal("10 9", "10 8")
    server.gateway.garble(channel.guild_id)
    await bots.logins(2, bot)
    await asyncio.sleep(0.2)
    await server.click(channel, 1, "Stay")
    await channel.shows("+100")
    assert "an event that discord.py cannot read (KeyError" in bots.log


async def test_a_move_in_flight_outlasts_an_event_that_cannot_be_parsed(server, bots, deal):
    bot = await bots.start()
    channel = await deal("10 9", "10 8")
    server.inject("callback", status=404, code=10062, delay_s=0.5)  # so that it needs a second call
    server.on_request = lambda line, _: "callback" in line and server.gateway.garble(2 << 22)
    server.click(channel, 1, "Stay")
    await bots.logins(2, bot)
    await channel.shows("**+100**")


async def test_a_table_deleted_just_before_such_an_event_is_posted_anew(server, bots, deal):
    bot = await bots.start()
    channel = await deal("10 9", "10 8")
    server.delete_message(channel.table)
    server.gateway.garble(2 << 22)
    await bots.logins(2, bot)
    await channel.shows("▶")
    assert "Traceback" not in bots.log


async def test_a_manager_is_told_of_channels_that_a_champions_role_might_open(server, bots):
    office = server.channel()
    hidden, role = server.channel(hidden=True), server.role(office.guild_id)
    await bots.start()
    asked = server.slash(office, 1, "blackjack-admin rewards", champion_role=role)
    async with asyncio.timeout(30):
        while "I can't see" not in await asked.answer(30):
            await asyncio.sleep(0.05)
    assert f"<#{hidden.id}>" in asked.said[-1]
