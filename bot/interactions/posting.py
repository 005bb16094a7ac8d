"""Post something for the whole channel on a player's behalf."""

from bot.casino.economy import sharing
from bot.casino.markup import mention
from bot.interactions.call import Call
from bot.render.layout import Upload


async def share(call: Call, text: str, upload: Upload | None = None) -> None:
    """Post within the limits on sharing."""
    await call.change(sharing.take_turn)
    await post(call, text, upload)


async def post(call: Call, text: str, upload: Upload | None = None) -> None:
    """Post what has already been counted against those limits."""
    by = call.say("Shared by {player}", player=mention(call.request.user_id))
    await call.reply.publish(f"{text}\n-# {by}", upload)
