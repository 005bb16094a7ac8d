"""Past rounds, and the proofs of their shuffles."""

from discord.app_commands import Range, describe

from bot.casino.economy import records, sharing
from bot.casino.markup import mention
from bot.casino.table import play, solo
from bot.ids import Action
from bot.interactions import posting
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.render import components, proofs, reports
from bot.render.layout import Rows, Upload
from bot.text.commands import listed

feature = Feature()


@feature.command("history", listed("Your recent rounds, card by card"), extra=True)
@feature.button(Action.MY_ROUNDS, extra=True)
async def history(call: Call) -> None:
    await turn_to(call, 1)


@feature.button(Action.HISTORY, extra=True)
async def turn_to(call: Call, page: int) -> None:
    require(page)
    (plays, more), say = await call.read(records.recent_plays, page), call.say
    view = Rows(
        [*components.share_rounds(say, plays)],
        [components.review_menu(say, plays)],
        components.pager(say, Action.HISTORY, page, more),
    )
    await call.reply.page(reports.history(say, plays, page), view)


@feature.button(Action.SHARE_ROUND)
async def share_round(call: Call, table_id: int, number: int) -> None:
    (play, is_solo), say = await call.change(sharing.share_round, table_id, number), call.say
    text = reports.round_of(say, play, mention(call.request.user_id))
    if is_solo:
        text += "\n-# " + say(
            "Anyone here can now verify the shoe that dealt this round, with all of its rounds, "
            "but no other."
        )
    await posting.post(call, text)


@feature.command("verify", listed("Get the proof that a shoe was shuffled fairly"), extra=True)
@describe(round=listed("A round id from /blackjack history (default: the last shoe here)"))
async def verify(call: Call, round: Range[str, 1, 40] | None = None) -> None:
    await _send_proof(call, await call.read(records.find_proof, round))


@feature.button(Action.FAIRNESS)
async def fairness(call: Call, table_id: int) -> None:
    await call.reply.tell(proofs.fairness(call.say, await call.read(play.scene, table_id)))


@feature.button(Action.REVEAL)
async def reveal(call: Call, table_id: int) -> None:
    await _send_proof(call, await call.change(solo.reveal, table_id))


async def _send_proof(call: Call, shoe: records.Revealed) -> None:
    upload = Upload(f"proof-{shoe.first_round}.json", shoe.file.encode())
    await call.reply.tell(proofs.proof(call.say, shoe, call.services.public_url), upload=upload)
