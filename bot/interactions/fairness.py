"""The promise that a shuffle is fair, and its proof."""

from importlib.resources import files

from discord.app_commands import Range, describe

from bot.casino.economy import proofs
from bot.casino.requests import RefusedError
from bot.casino.table import play, solo
from bot.ids import HOME, Action, Offer
from bot.interactions import posting
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.render import proofs as words
from bot.render.layout import Upload
from bot.text.commands import listed
from game.words import phrase

feature = Feature()


@feature.command("verify", listed("Get the proof that a shoe was shuffled fairly"), extra=True)
@describe(round=listed("A round id from /blackjack history (default: the last shoe here)"))
async def verify(call: Call, round: Range[str, 1, 40] | None = None) -> None:
    await _send(
        call, await (call.read(proofs.of_round, round) if round else call.read(proofs.newest))
    )


@feature.button(Action.VERIFY, extra=True)
async def newest_proof(call: Call) -> None:
    """Take the place of the home menu, with the proof or with the way to it."""
    try:
        shoe = await call.read(proofs.newest)
    except RefusedError as refusal:
        await call.show(refusal.why, [*refusal.offers, HOME])
    else:
        await _send(call, shoe, in_place=True)


@feature.button(Action.FAIRNESS)
async def fairness(call: Call, table_id: int) -> None:
    scene, is_closed, *_ = await call.read(play.see, table_id)
    if is_closed:
        await last_proof(call, table_id)
        return
    game, offers = scene.game, [Offer(phrase("Share"), Action.SHARE_COMMITMENT, (table_id,))]
    if scene.solo and not game.shuffle_due:
        offers.append(Offer(phrase("Prove this shoe"), Action.REVEAL, (table_id,), "primary"))
    if game.shuffles > (0 if game.shuffle_due else 1):
        offers.append(Offer(phrase("Proof of the last shoe"), Action.PROOF, (table_id,), "primary"))
    back = Offer(phrase("Back"), Action.MORE, (table_id,))
    text = words.fairness(call.say, scene, call.services.public_url)
    await call.show(text, [*offers, *_checker(call), back])


@feature.button(Action.SHARE_COMMITMENT)
async def share_commitment(call: Call, table_id: int) -> None:
    scene, is_closed, *_ = await call.read(play.see, table_id)
    if is_closed:  # so its next shoe will never be dealt
        raise RefusedError(phrase("This table has closed."))
    await posting.share(call, words.commitment(call.say, scene))


@feature.button(Action.PROOF, extra=True)
async def last_proof(call: Call, table_id: int) -> None:
    await _send(call, await call.read(proofs.of_table, table_id))


@feature.button(Action.REVEAL)
async def reveal(call: Call, table_id: int) -> None:
    await _send(call, await call.change(solo.reveal, table_id))


@feature.button(Action.VERIFIER, extra=True)
async def send_checker(call: Call) -> None:
    """Send the page itself, for a bot whose owner serves no web pages."""
    page = Upload("checker.html", (files("bot") / "web/verify.html").read_bytes())
    how = phrase("Save this page, open it in a browser and choose a proof. It works offline.")
    await call.reply.tell(how, call.offering(HOME), upload=page)


def _checker(call: Call) -> list[Offer]:
    return [] if call.services.public_url else [Offer(phrase("Checker"), Action.VERIFIER)]


async def _send(call: Call, shoe: proofs.Revealed, *, in_place: bool = False) -> None:
    upload = Upload(f"proof-{shoe.first_round}.json", shoe.file.encode())
    text = words.proof(call.say, shoe, call.services.public_url)
    answer = call.reply.page if in_place else call.reply.tell
    await answer(text, call.offering(*_checker(call), HOME), upload=upload)
