"""A member tries any command and any button against a manager's settings, and gains nothing."""

from random import Random

import pytest

from game import CHIP
from tests.support.rigging import sql
from tests.support.room import lit
from tests.support.sums import keep_busy

OPENING, DAILY, MAX_BET, GIFT = 500, 50, 100, 30
_OFTEN = {"start": 6, "play": 5, "daily": 4, "forget-me": 6, "end": 3, "break": 0}


class Mallory:
    def __init__(self, room, seed):
        self.room, self.whim, self.member = room, Random(seed), room.member("Mallory")
        self.commands = room.env.bot.tree.get_command("blackjack").commands

    def value_for(self, option):
        if option.choices:
            return self.whim.choice(option.choices).value
        if option.type.name == "boolean":
            return self.whim.random() < 0.5
        if option.type.name == "integer":
            wish = self.whim.choice([0, 1, 50, MAX_BET, OPENING, 10_000])
            return min(max(wish, option.min_value), option.max_value)
        return (
            self.room.bob if option.type.name == "user" else self.whim.choice(["all", "max", "90"])
        )

    async def step(self):
        whim, room = self.whim, self.room
        shown = [each for each in room.channel.history(viewer=self.member) if lit(each)][-3:]
        if shown and whim.random() < 0.55:
            message = whim.choice(shown)
            stored = room.env.backend.get_message(room.channel.id, message.id)
            button = whim.choice(list(lit(message).values()))
            (answer,) = await room.press((self.member, button), message=stored)
            if answer.modal and "bet" in answer.modal["custom_id"]:
                typed = {"amount": whim.choice(["all", "max"]), "lucky_word": ""}
                await self.member.submit_modal(answer, typed)
            return
        (command,) = whim.choices(self.commands, [_OFTEN.get(c.name, 0.5) for c in self.commands])
        if command.name == "forget-me":
            await room.forget(self.member)
            return
        given = {p.name: self.value_for(p) for p in command.parameters if whim.random() < 0.2}
        await room.slash(self.member, command.name, **given)


def worth(room, member):
    query = "SELECT worth FROM wallets WHERE scope = :s AND user_id = :u"
    return sum(row[0] for row in sql(room.database, query, s=room.guild.id, u=member.id)) / CHIP


@pytest.mark.parametrize("seed", [1, 2])
async def test_no_sequence_of_commands_gains_chips_or_costs_another_any(room, seed, monkeypatch):
    keep_busy(monkeypatch, room)  # advice moves no chips, and is slow to start
    await room.admin("settings", money=OPENING, max_bet=MAX_BET, daily=DAILY, pictures=False)
    await room.admin("settings", rules="Classic", turn_seconds=300, bet_seconds=300)
    await room.admin("rewards", daily_cap=0)
    mallory = Mallory(room, seed)
    await room.admin("give", player=mallory.member, amount=GIFT)
    await room.admin("take", player=mallory.member, amount=300)
    allowed, settled, newcomers = OPENING + GIFT - 300 + DAILY, set(), []
    for step in range(150):
        await mallory.step()
        rounds = "SELECT table_id, round, to_table, -to_house FROM ledger WHERE kind = 'settlement'"
        theirs = {"s": room.guild.id, "u": mallory.member.id}
        for *hand, stake, won in sql(
            room.database, f"{rounds} AND scope = :s AND user_id = :u", **theirs
        ):
            assert -stake <= MAX_BET * CHIP
            allowed += won / CHIP * (tuple(hand) not in settled)
            settled.add(tuple(hand))
        assert worth(room, mallory.member) <= allowed
        if step % 30 == 29:
            newcomers.append(room.member(f"New{step}"))
            await room.ask(newcomers[-1], "daily")
        assert all(worth(room, each) == OPENING + DAILY for each in newcomers)
    assert settled
