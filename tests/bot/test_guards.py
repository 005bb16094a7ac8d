"""Guards of chips, secrecy and permission that ordinary play never reaches."""

import pytest

from game import VEGAS
from game.view import GameView
from tests.support.cards import dealt
from tests.support.rigging import sql
from tests.support.room import private


def test_insurance_taken_gives_nothing_away_while_another_has_yet_to_answer():
    def seats(hole):
        game = dealt("10 9", "10 8", dealer=f"A {hole}", rules=VEGAS)
        game.insure(1, True)
        return GameView.of(game).seats

    assert seats("K") == seats("5")


async def test_staff_cannot_choose_the_champions_role(room):
    staff, crown = room.role("Staff", room.bob), room.guild.create_role("Champion")
    room.env.backend.get_guild(room.guild.id).roles[crown.id].position = 0
    (command,) = [c for c in await room.env.bot.tree.fetch_commands() if "admin" in c.name]
    room.guild.set_command_permissions(command, {room.bob: True})
    await room.allow(staff_role=[staff])
    asked = await room.bob.slash(room.channel, "blackjack-admin rewards", champion_role=crown)
    assert "Manage Server" in private(asked)
    assert "champion_role" not in repr(sql(room.database, "SELECT settings FROM servers"))


@pytest.mark.parametrize("in_another_server", [False, True])
async def test_a_button_works_only_from_its_tables_channel(room, in_another_server):
    await room.start()
    bet = room.buttons["100"]
    if in_another_server:
        room.guild = room.env.create_guild()
    outsider, room.channel = room.member("Dan"), room.guild.create_text_channel("elsewhere")
    await room.slash(outsider, "start")
    assert private(*await room.press((outsider, bet)))
    assert sql(room.database, "SELECT * FROM ledger WHERE kind = 'stake'") == []


async def test_an_import_is_confirmed_only_in_its_own_server(room):
    file = "a.csv", f"user_id,balance\n{room.alice.id},5".encode()
    preview = await room.manager.slash(room.channel, "blackjack-admin import", file=file)
    confirm = preview.response.components[0]["components"][0]["custom_id"]
    room.guild = room.env.create_guild()
    room.channel, outsider = room.guild.create_text_channel("elsewhere"), room.member("Dan")
    room.role("Boss", outsider, manage_guild=True)
    await room.slash(outsider, "start")
    assert private(*await room.press((outsider, confirm)))
    assert sql(room.database, "SELECT confirmed_by FROM imports") == [(None,)]


async def test_forget_me_erases_habits(room):
    await room.deal("5 4", dealer="10 8", rules="Vegas")
    await room.all_stay()
    assert sql(room.database, "SELECT user_id FROM habits") == [(room.alice.id,)]
    await room.forget(room.alice)
    assert sql(room.database, "SELECT user_id FROM habits") == []


async def test_a_second_extra_waits_for_the_first_but_a_move_does_not(room):
    await room.deal("10 6", dealer="10 8", then="2", rules="Vegas")
    hint, hit = room.buttons["Hint"], room.buttons["Hit"]
    *hints, _ = await room.press((room.alice, hint), (room.alice, hint), (room.alice, hit))
    assert "I'm still busy with earlier requests." in private(hints[1])
    assert "**18**" in room.line(room.alice)


async def test_a_burst_of_extras_is_paced_with_its_refusals_and_a_move_is_not(room, monkeypatch):
    await room.deal("10 6", dealer="10 8", then="2", rules="Vegas")
    hint, hit, paced = room.buttons["Hint"], room.buttons["Hit"], []
    monkeypatch.setattr(room.env.bot.services.pacer, "delay_s", lambda: paced.append(1) or 0)
    await room.press(*[(room.alice, hint)] * 3, (room.alice, hit))
    assert len(paced) == 3
