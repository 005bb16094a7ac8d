"""The proofs of retired shoes, and who may have them."""

from dataclasses import dataclass

from bot.casino.economy.records import HISTORY_DAYS, read_round_id, round_id
from bot.casino.requests import RefusedError, Request
from bot.ids import Action, Offer
from bot.store import history, tables
from bot.store.history import ProofRow
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game.proof import Proof
from game.proof_file import read_proof, write_proof
from game.words import phrase


@dataclass(frozen=True, slots=True)
class Revealed:
    """A retired shoe."""

    first_round: str
    last_round: str
    proof: Proof
    file: str


def keep(tx: Transaction, row: TableRow, last_round: int, proof: Proof, now_ms: int) -> None:
    rounds = last_round - len(proof.rounds) + 1, last_round
    where = row.guild_id, row.channel_id, row.id
    history.add_proof(tx, ProofRow(now_ms, *where, *rounds, write_proof(proof)))


def _revealed(row: ProofRow) -> Revealed:
    first, last = (round_id(row.table_id, number) for number in (row.first_round, row.last_round))
    return Revealed(first, last, read_proof(row.proof.encode()), row.proof)


def _no_proof_yet(request: Request, row: TableRow | None) -> RefusedError:
    """Say when the proof will come, and offer the way to it."""
    if row and row.closed_ms is None and row.is_solo and row.host_id == request.user_id:
        return RefusedError(
            phrase("Your shoe is still in play. Retire it, and you get its proof now."),
            Offer(phrase("Prove this shoe"), Action.REVEAL, (row.id,), "primary"),
        )
    if row and row.closed_ms is None:
        why = phrase(
            "That shoe is still in play. Its proof comes when it is next shuffled, or when its "
            "table closes."
        )
        here = row.channel_id == request.place.channel_id
        offers = [Offer(phrase("Fairness"), Action.FAIRNESS, (row.id,))] if here else []
        return RefusedError(why, *offers)
    return RefusedError(
        phrase(
            "There is no proof to give here. A shoe has one once it is retired, and that is kept "
            "for {days} days.",
            days=HISTORY_DAYS,
        ),
        Offer(phrase("Play solo"), Action.SOLO),
    )


def of_table(tx: Transaction, request: Request, table_id: int) -> Revealed:
    """Return the proof of a table's last retired shoe, to those who can see that table."""
    row = tables.get(tx, table_id, lock=False)
    if row and (row.host_id == request.user_id or row.channel_id == request.place.channel_id):
        proof = history.last_proof_of(tx, table_id)
        if proof and proof.guild_id == request.place.guild_id:
            return _revealed(proof)
        raise _no_proof_yet(request, row)
    raise _no_proof_yet(request, None)


def newest(tx: Transaction, request: Request) -> Revealed:
    """Return the newest proof of this channel, or else of this player's own play."""
    guild_id, channel_id = request.place.guild_id, request.place.channel_id
    proof = history.newest_proof(tx, [channel_id, *tables.solo_of(tx, guild_id, request.user_id)])
    if proof and proof.guild_id == guild_id:
        return _revealed(proof)
    in_play = tables.open_solo(tx, guild_id, request.user_id) or tables.open_in_channel(
        tx, channel_id
    )
    if not in_play and (played := history.recent_plays(tx, guild_id, request.user_id, 0, 1)):
        return of_round(tx, request, round_id(played[0].table_id, played[0].round))
    raise _no_proof_yet(request, tables.get(tx, in_play or 0, lock=False))


def of_round(tx: Transaction, request: Request, wanted: str) -> Revealed:
    table_id, number = read_round_id(wanted)
    row = tables.get(tx, table_id, lock=False)
    proof = history.proof_of_round(tx, request.place.guild_id, table_id, number)
    rounds = (proof.first_round, proof.last_round) if proof else (number, number)
    # A solo table's shoes show how its player played, so others get only one that was shared.
    is_private = row is None or (row.is_solo and row.host_id != request.user_id)
    may_see = not is_private or history.any_shared(tx, table_id, *rounds)
    if proof and may_see:
        return _revealed(proof)
    is_here = row and row.guild_id == request.place.guild_id
    raise _no_proof_yet(request, row if may_see and is_here else None)
