"""Version 1 of the proof file. docs/fairness.md describes each field."""

import json
import re
from typing import Any, TypeVar

from game.cards.card import Card
from game.errors import MalformedProofError, NotTextError
from game.proof import Ending, Proof
from game.rules import MAX_DECKS, MAX_SEATS
from game.saved_text import decode

FORMAT, VERSION = "blackjack-shuffle-proof", 1
MAX_BYTES = 256 * 1024
MAX_MIXED_IN = 2 * MAX_SEATS  # a bet's id and a lucky word from each
T = TypeVar("T")


def write_proof(proof: Proof) -> str:
    data = {
        "format": FORMAT,
        "version": VERSION,
        "commitment": proof.commitment,
        "seed": proof.seed.hex(),
        "mixed_in": proof.mixed_in,
        "decks": proof.decks,
        "order": " ".join(card.ascii for card in proof.order),
        "cut": proof.cut,
        "rounds": [" ".join(card.ascii for card in cards) for cards in proof.rounds],
        "cards_dealt": proof.cards_dealt,
        "ended": proof.ended,
    }
    # Pure ASCII, so that no editor's choice of encoding can alter a lucky word.
    return json.dumps(data, indent=2) + "\n"


def read_proof(raw: bytes) -> Proof:
    data = _read_object(raw)
    if (version := _field(data, "version", int)) != VERSION:
        raise MalformedProofError(f"It is a version {version} proof; this release reads {VERSION}.")
    if not 1 <= (decks := _field(data, "decks", int)) <= MAX_DECKS:
        raise MalformedProofError(f"'decks' must be 1 to {MAX_DECKS}.")
    if (ended := _field(data, "ended", str)) not in list(Ending):
        raise MalformedProofError(f"'ended' must be one of: {', '.join(Ending)}.")
    if len(_field(data, "mixed_in", list)) > MAX_MIXED_IN:
        raise MalformedProofError(f"'mixed_in' has over {MAX_MIXED_IN} entries, two for each seat.")
    return Proof(
        commitment=_hash(data, "commitment").hex(),
        seed=_hash(data, "seed"),
        mixed_in=_texts(data, "mixed_in"),
        decks=decks,
        order=_cards(_field(data, "order", str), "order"),
        cut=_field(data, "cut", int),
        rounds=[_cards(text, f"round {n}") for n, text in enumerate(_texts(data, "rounds"), 1)],
        cards_dealt=_field(data, "cards_dealt", int),
        ended=Ending(ended),
    )


def _read_object(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_BYTES:
        raise MalformedProofError(f"It is over {MAX_BYTES // 1024} KB, larger than any proof.")
    try:
        data = json.loads(decode(raw), object_pairs_hook=_no_repeats)
    except NotTextError:
        raise MalformedProofError("It is not JSON, or any text in a usual encoding.") from None
    except json.JSONDecodeError as error:
        raise MalformedProofError(f"It is not JSON: line {error.lineno}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise MalformedProofError("It is not JSON that a proof could hold.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise MalformedProofError(f"Its 'format' is not '{FORMAT}'.")
    return data


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # A reader might believe one copy of a field while we checked the other.
    if len(data := dict(pairs)) != len(pairs):
        raise MalformedProofError("A field appears twice.")
    return data


def _field(data: dict[str, Any], name: str, kind: type[T]) -> T:
    if name not in data:
        raise MalformedProofError(f"'{name}' is missing.")
    value = data[name]
    if not isinstance(value, kind) or isinstance(value, bool):
        words = {"int": "a whole number", "str": "text", "list": "a list"}
        raise MalformedProofError(f"'{name}' must be {words[kind.__name__]}.")
    return value


def _texts(data: dict[str, Any], name: str) -> list[str]:
    items = _field(data, name, list)
    if not all(isinstance(item, str) and not re.search("[\ud800-\udfff]", item) for item in items):
        raise MalformedProofError(f"'{name}' must hold only text.")
    return items


def _hash(data: dict[str, Any], name: str) -> bytes:
    if not re.fullmatch("[0-9a-fA-F]{64}", text := _field(data, name, str)):
        raise MalformedProofError(f"'{name}' must be 64 hexadecimal digits.")
    return bytes.fromhex(text)


def _cards(text: str, where: str) -> list[Card]:
    try:
        return [Card.parse(name) for name in text.split()]
    except ValueError as error:
        raise MalformedProofError(f"{where}: {error}.") from None
