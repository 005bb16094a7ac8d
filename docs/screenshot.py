"""Make the README's pictures: the real bot at a phone's width, dealing from a stacked shoe."""

import asyncio
import tempfile
from contextlib import asynccontextmanager, closing
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from bot.store.database import Database
from bot.store.migrate import migrate
from tests.support.phone import phone
from tests.support.room import open_room

HERE = Path(__file__).parent
CHAT = 49, 51, 56


@asynccontextmanager
async def table(**options):
    """Yield a room with a table in it, and a function that photographs that."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Database(f"sqlite:///{folder}/db")) as store,
    ):
        migrate(store)
        async with open_room(store) as room, phone(room, scale=2) as screen:

            async def photograph():
                await screen.look(save_as=f"{folder}/shot.png")
                return Image.open(f"{folder}/shot.png").convert("RGB")

            await room.start(rules="Vegas", **options)
            yield room, photograph


async def seven_seats():
    async with table() as (room, photograph):
        hands = "K♥ Q♣", "9♠ 7♥", "A♠ 7♦", "10♠ 9♦", "8♥ 7♣", "A♦ K♠", "J♦ 10♣"
        room.stack(*hands, dealer="J♣ 8♦")
        others = map(room.member, ["Dan", "Eve", "Gus", "Ida"])
        for player in [room.alice, room.bob, room.carol, *others]:
            await room.click(player, "100")
        await room.all_stay()
        (await photograph()).save(HERE / "table.png", optimize=True)


async def one_round():
    async with table(players=3) as (room, photograph):
        room.stack("6♦ 5♣", "10♥ 3♠", "A♠ K♥", dealer="6♠ Q♦", then="K♦ 6♥ 9♣")
        frames = []
        for player, label in [
            (room.alice, "100"),
            (room.bob, "50"),
            (room.carol, "100"),
            (room.alice, "Double"),
            (room.bob, "Hit"),
        ]:
            await room.click(player, label)
            frames.append((await photograph(), 1_400))
        # Stop the reveal halfway, to photograph it.
        with patch("bot.publisher.reveal.pause", side_effect=asyncio.CancelledError):
            await room.click(room.bob, "Stay")
        frames.append((await photograph(), 700))
        await room.click(room.bob, "Show the result")
        frames.append((await photograph(), 4_000))
    size = frames[0][0].width, max(shot.height for shot, _ in frames)
    first, *rest = (Image.new("RGB", size, CHAT) for _ in frames)
    for canvas, (shot, _) in zip([first, *rest], frames, strict=True):
        canvas.paste(shot)
    first.save(
        HERE / "round.webp", save_all=True, append_images=rest, duration=[ms for _, ms in frames]
    )


if __name__ == "__main__":
    # The bot would go without a picture that a busy machine drew slowly.
    with patch("bot.publisher.painter.WITHIN_S", 600):
        asyncio.run(seven_seats())
        asyncio.run(one_round())
