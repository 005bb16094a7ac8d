"""Post a duel's invitation, end it on time, and post its result."""

from bot.background.chores import DONE, NOW, Again
from bot.background.tools import Tools, attempt
from bot.clock import now_ms
from bot.features.challenge import duel_words, duels
from bot.features.challenge.duels import Match
from bot.features.challenge.ids import Step
from bot.features.challenge.queries import Duel, Ending, Stage
from bot.ids import Offer
from bot.render.components import offered
from bot.render.layout import NO_PINGS, Rows, only
from bot.store.chores import Chore
from bot.text.language import language_for
from game.words import phrase


def rematch(duel: Duel) -> Offer:
    return Offer(phrase("Rematch"), Step.REMATCH, duel.user_ids, "success")


def decline(duel: Duel) -> Offer:
    return Offer(phrase("Decline"), Step.DECLINE, (duel.id,))


async def keep(tools: Tools, chore: Chore) -> Again:
    match = await tools.change(duels.settle, chore.subject_id, now_ms())
    if match is None or match.duel.stage is Stage.TOLD:
        return DONE
    if match.duel.stage is Stage.OVER:
        await _tell(tools, match)
        return DONE
    if match.duel.message_id is None:
        await _invite(tools, match.duel)
        return NOW
    return Again(match.duel.ends_ms)


async def _invite(tools: Tools, duel: Duel) -> None:
    say, pings = language_for(duel.locale), await tools.change(duels.take_ping, duel.id)
    play = Offer(phrase("Play"), Step.DUEL_PAGE, (duel.id,), "success")
    posted = await tools.post(
        duel.channel_id,
        duel.id,
        content=duel_words.invitation(say, duel),
        view=Rows(offered(say, play, decline(duel))),
        allowed_mentions=only(duel.second_user_id) if pings else NO_PINGS,
    )
    await tools.change(duels.note_invitation, duel, posted.id if posted else 0)


async def _tell(tools: Tools, match: Match) -> None:
    """Post a result. A duel that has none says so in its invitation, and adds no message."""
    duel, posted = match.duel, None
    say = language_for(duel.locale)
    text = duel_words.result(say, match)
    if duel.course.ending in (Ending.PLAYED, Ending.FORFEIT):
        view = Rows(offered(say, rematch(duel)))
        posted = await tools.post(duel.channel_id, ~duel.id % 2**64, content=text, view=view)
    if duel.message_id and not posted:
        channel = tools.client.get_partial_messageable(duel.channel_id)
        message = channel.get_partial_message(duel.message_id)
        edit = message.edit(content=text, view=None, allowed_mentions=NO_PINGS)
        await attempt(f"edit in {duel.channel_id}", edit)
    await tools.change(duels.note_told, duel.id, is_posted=bool(posted))
