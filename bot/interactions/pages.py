"""A player's private pages. Each replaces the last, and leads back home."""

from collections.abc import Sequence

from bot.ids import Offer
from bot.interactions.call import Call
from bot.render import components
from bot.render.layout import Rows, Upload
from game.words import Phrase


async def show(
    call: Call, text: str | Phrase, *rows: Sequence[Offer], upload: Upload | None = None
) -> None:
    """Show a page with these rows of buttons, less any that no feature of this bot handles."""
    buttons = Rows(*(components.offered(call.say, *handled(call, row)) for row in rows))
    await call.reply.page(text, buttons, upload=upload)


def handled(call: Call, offers: Sequence[Offer]) -> list[Offer]:
    return [each for each in offers if each.action in call.services.buttons]
