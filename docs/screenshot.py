"""Make the README's picture: the real bot, dealing from a real shoe, at a phone's width."""

import asyncio
import tempfile
from contextlib import closing
from pathlib import Path

from bot.store.database import Database
from bot.store.migrate import migrate
from tests.support.phone import phone
from tests.support.room import open_room


async def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Database(f"sqlite:///{folder}/db")) as store,
    ):
        migrate(store)
        async with open_room(store) as room:
            await room.start(rules="Vegas", players=3, container="List", money=10_000)
            while not {"Double", "Split"} <= room.buttons.keys():
                if "▶" in room.text:
                    await room.click(
                        room.members[int(room.text.split("▶ <@")[1].split(">")[0])], "Stay"
                    )
                    continue
                asked = "No insurance" in room.buttons
                for member, amount in [(room.alice, 100), (room.bob, 50), (room.carol, 250)]:
                    await (
                        room.click(member, "No insurance") if asked else room.bet(member, amount)
                    )
            async with phone(room, scale=2) as screen:
                await screen.look(save_as=Path(__file__).with_name("table.png"))


if __name__ == "__main__":
    asyncio.run(main())
