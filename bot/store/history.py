"""Finished rounds and the proofs of retired shoes."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from bot.store.schema import plays, proofs, shared_rounds
from bot.store.transaction import Sql, Transaction, insert_new


class PlayRow(NamedTuple):
    at_ms: int
    guild_id: int
    table_id: int
    round: int
    user_id: int
    record: str


class ProofRow(NamedTuple):
    at_ms: int
    guild_id: int
    channel_id: int
    table_id: int
    first_round: int
    last_round: int
    proof: str


_ADD_PLAY = Sql.insert("plays", [*PlayRow._fields])
_ADD_PROOF = Sql.insert("proofs", [*ProofRow._fields])


def add_play(tx: Transaction, play: PlayRow) -> None:
    tx.send(_ADD_PLAY, play._asdict())


def recent_plays(
    tx: Transaction, guild_id: int, user_id: int, skip: int, count: int
) -> list[PlayRow]:
    theirs = plays.c.user_id == user_id, plays.c.guild_id == guild_id
    query = select(*plays.c[PlayRow._fields]).where(*theirs).order_by(plays.c.id.desc())
    return [PlayRow(*row) for row in tx.execute(query.offset(skip).limit(count))]


def play_in(tx: Transaction, table_id: int, number: int, user_id: int) -> PlayRow | None:
    theirs = plays.c.table_id == table_id, plays.c.round == number, plays.c.user_id == user_id
    row = tx.execute(select(*plays.c[PlayRow._fields]).where(*theirs)).first()
    return None if row is None else PlayRow(*row)


def add_proof(tx: Transaction, proof: ProofRow) -> None:
    tx.send(_ADD_PROOF, proof._asdict())


def newest_proof(tx: Transaction, channel_ids: list[int]) -> ProofRow | None:
    return _proof(tx, proofs.c.channel_id.in_(channel_ids))


def last_proof_of(tx: Transaction, table_id: int) -> ProofRow | None:
    return _proof(tx, proofs.c.table_id == table_id)


def proof_of_round(tx: Transaction, guild_id: int, table_id: int, number: int) -> ProofRow | None:
    covers = proofs.c.first_round <= number, proofs.c.last_round >= number
    return _proof(tx, proofs.c.table_id == table_id, proofs.c.guild_id == guild_id, *covers)


def _proof(tx: Transaction, *where: ColumnElement[bool]) -> ProofRow | None:
    query = select(*proofs.c[ProofRow._fields]).where(*where).order_by(proofs.c.id.desc())
    row = tx.execute(query.limit(1)).first()
    return None if row is None else ProofRow(*row)


def note_shared(tx: Transaction, table_id: int, number: int) -> None:
    insert_new(tx, shared_rounds, {"table_id": table_id, "round": number})


def any_shared(tx: Transaction, table_id: int, first: int, last: int) -> bool:
    among = shared_rounds.c.table_id == table_id, shared_rounds.c.round.between(first, last)
    return tx.scalar(select(shared_rounds.c.round).where(*among).limit(1)) is not None
