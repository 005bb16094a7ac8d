"""Two tables that differ only in what is hidden must look the same, commitment apart.

That catches a secret in any form, which searching for its text would not.
"""

import re
from contextlib import closing
from dataclasses import replace

import pytest
from simcord.http import router

from bot.casino.table import state
from bot.features.coaching import words
from bot.publisher import painter
from bot.render import reports, table_text
from bot.store import tables
from bot.store.database import Database
from bot.store.migrate import migrate
from game import Deck, Shoe
from tests.support.cards import cards
from tests.support.room import open_room

FIRST_ROUND = "10 10 9 8"


class Watched:
    """One evening, with everything that left the bot or reached its painter."""

    def __init__(self, patch):
        self.seen, self.commitments = [], set()
        dispatch, draw = router.dispatch, painter.sketch_table

        def send(backend, method, path, *, json=None, files=None, **more):
            self.seen += [repr(json), *(repr(file.fp.getvalue()) for file in files or ())]
            return dispatch(backend, method, path, json=json, files=files, **more)

        def paint(*inputs, **named):
            self.seen.append(repr((inputs, named)))
            return draw(*inputs, **named)

        patch.setattr(router, "dispatch", send)
        patch.setattr(painter, "sketch_table", paint)

    def dealer(self):
        with closing(Database(self.url)) as own, own.transaction(write=False) as tx:
            return state.load(next(tables.all_open(tx))).game.dealer

    def rig(self, room, secret, hole, rest):
        with room.database.transaction() as tx:
            row = next(tables.all_open(tx))
            table = state.load(row)
            dealer = table.game.dealer
            dealer.shoe = Shoe([*cards(f"{FIRST_ROUND} 5 6 4 {hole} 2"), *rest, *Deck()])
            dealer.shoe._key, dealer._secret = secret[::-1], secret
            dealer.shuffle_due, dealer.shuffles, dealer._mixed_in = False, 1, ["1"]
            state.dump(table, row)
            tables.save(tx, row)
        return dealer.commitment

    async def play(self, url, secret, hole, rest):
        self.url = url
        with closing(Database(url)) as database:
            migrate(database)
            async with open_room(database) as room:
                await room.start(players=1)
                commitment = self.rig(room, secret, hole, cards(rest))
                self.seen, began = [], room.env.now()
                for label in ("100", "Stay", "100", "Hint", "Hit", "More"):
                    await room.click(room.alice, label)
                for command in ("table", "help", "history", "stats", "verify", "balance"):
                    await room.slash(room.alice, command)
                assert room.env.now() == began  # or the two evenings would show other times
        return re.sub(f"{commitment}|{commitment[:16]}", "", "\n".join(self.seen))


def in_text(owner, name):
    def plant(patch, secret):
        real = getattr(owner, name)
        patch.setattr(owner, name, lambda *args, **more: real(*args, **more) + secret())

    return plant


def in_the_pictures_input(patch, secret):
    real = painter.sketch_table
    patch.setattr(
        painter,
        "sketch_table",
        lambda scene, *more, **named: real(replace(scene, container=secret()), *more, **named),
    )


def in_a_file(patch, secret):
    patch.setattr("bot.features.profile.commands.draw_profile", lambda *_: secret().encode())


LEAKS = {
    "none": (None, None),
    "seed, table": (lambda dealer: dealer._seed().hex(), in_text(table_text, "dealer_line")),
    "secret, file": (lambda dealer: dealer._secret.hex(), in_a_file),
    "hole card, picture": (lambda dealer: str(dealer.hand), in_the_pictures_input),
    "order, hint": (lambda dealer: str(list(dealer.shoe)[1].value), in_text(words, "hint")),
    "seed, history": (lambda dealer: str(dealer._seed()[0]), in_text(reports, "history")),
}


@pytest.mark.parametrize("leak", LEAKS)
async def test_what_is_hidden_makes_no_difference_unless_a_leak_is_planted(
    leak, tmp_path, unhurried
):
    secret, plant = LEAKS[leak]

    async def evening(name, *hidden):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("bot.publisher.reply.DEFER_AFTER_S", 600)  # however busy the machine
            watched = Watched(patch)
            if plant:
                plant(patch, lambda: secret(watched.dealer()))
            return await watched.play(f"sqlite:///{tmp_path}/{name}.db", *hidden)

    one = await evening("one", bytes(range(32)), "K♥", "7♦ 3♣ 9♥")
    other = await evening("other", bytes(range(1, 33)), "3♣", "9♥ K♥ 7♦")
    assert "Best move" in one and "JFIF" in one  # a hint and a picture were both seen
    assert (one == other) == (leak == "none")
