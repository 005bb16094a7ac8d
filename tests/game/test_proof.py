import hashlib
import hmac
import json
import re
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from game import CHIP, CLASSIC, EUROPEAN, Blackjack
from game.proof_file import write_proof
from game.terminal.cli import main

ROOT = Path(__file__).parents[2]


def play_out_a_shoe(seed, lucky_word="trèfle"):
    """Seven players hit until they bust, which empties one deck in the second round."""
    game = Blackjack(replace(CLASSIC, decks=1), seed=seed.to_bytes(32))
    shown, seen = game.view().commitment, []
    for seat in range(7):
        game.join(seat, 1000 * CHIP)
    while not (proof := game.dealer.take_proof()):
        for seat in range(7):
            game.bet(seat, CHIP, bet_id=str(900 + seat), lucky_word=lucky_word * (seat == 2))
        game.deal()
        while game.turn:
            (game.hit if game.rounds_dealt > 1 else game.stay)(game.turn.id)
        seen.append([c.ascii for p in [*game.players, game.dealer] for c in p.hand.cards])
    return shown, seen, json.loads(write_proof(proof))


@pytest.fixture(scope="module")
def proof():
    proofs = (play_out_a_shoe(seed)[2] for seed in count())
    return next(proof for proof in proofs if proof["cards_dealt"] > 52)


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content):
        raw = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / "Proof.json").write_bytes(raw)
        return main(["verify", str(tmp_path / "Proof.json")]), "".join(capsys.readouterr())

    return run


def deal_by_the_docs(proof):
    """A second verifier, written from docs/fairness.md with none of the game's code."""
    message = b"".join(len(text.encode()).to_bytes(4) + text.encode() for text in proof["mixed_in"])
    key = hmac.digest(bytes.fromhex(proof["seed"]), b"blackjack-shuffle-v1" + message, "sha256")

    def shuffled(cards, stream):
        blocks = (hmac.digest(key, stream.to_bytes(4) + n.to_bytes(4), "sha512") for n in count())
        words = (int.from_bytes(block[at : at + 4]) for block in blocks for at in range(0, 64, 4))

        def below(n):
            return next(word for word in words if word < 2**32 - 2**32 % n) % n

        for i in range(len(cards) - 1, 0, -1):
            j = below(i + 1)
            cards[i], cards[j] = cards[j], cards[i]
        return cards, 5000 + below(2501)

    deck = [rank + suit for suit in "SHDC" for rank in ["A", *map(str, range(2, 11)), *"JQK"]]
    shoe, cut = shuffled(deck * proof["decks"], 0)
    order, rounds, discards, refills = " ".join(shoe), [], [], count(1)
    for listed in proof["rounds"]:
        drawn = []
        for _ in listed.split():
            if not shoe:
                shoe, discards = shuffled(discards or deck[:], next(refills))[0], []
            drawn.append(shoe.pop(0))
        discards += drawn
        rounds.append(" ".join(drawn))
    return {"key": key.hex(), "order": order, "cut": cut, "rounds": rounds}


def test_the_revealed_seed_matches_the_commitment_and_reproduces_every_card():
    shown, seen, proof = play_out_a_shoe(1)
    assert hashlib.sha256(bytes.fromhex(proof["seed"])).hexdigest() == shown == proof["commitment"]
    assert [sorted(cards.split()) for cards in proof["rounds"]] == [sorted(cards) for cards in seen]
    assert proof["mixed_in"] == ["900", "901", "902", "trèfle", "903", "904", "905", "906"]


def test_a_lucky_word_changes_the_order_but_not_the_commitment():
    (shown, _, proof), (shown_again, _, other) = play_out_a_shoe(1), play_out_a_shoe(1, "horseshoe")
    assert shown == shown_again
    assert proof["order"] != other["order"]


def test_the_docs_are_enough_to_write_a_verifier(proof):
    dealt = deal_by_the_docs(proof)
    assert all(dealt[name] == proof[name] for name in ("order", "cut", "rounds"))


def test_the_documented_test_vector(verify):
    docs = (ROOT / "docs/fairness.md").read_text(encoding="utf-8")
    vector = json.loads(re.search(r"```json\n(.*?)```", docs, re.DOTALL)[1])
    assert verify(vector)[0] == 0
    assert deal_by_the_docs(vector)["key"] in docs


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_resaved_proof_passes(verify, proof, encoding):
    text = json.dumps(proof, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    status, said = verify(text.encode(encoding))
    assert (status, "refills: 1" in said) == (0, True)


def swap_last_two(cards):
    *rest, one, other = cards.split()
    return " ".join([*rest, other, one])


@pytest.mark.parametrize(
    ("name", "change", "where"),
    [
        ("seed", lambda seed: seed[::-1], "commitment"),
        ("commitment", lambda commitment: commitment[::-1], "commitment"),
        ("mixed_in", lambda mixed: mixed[1:], "order, card"),
        ("decks", lambda decks: decks + 1, "order, card"),
        ("order", swap_last_two, "order, card 51"),
        ("order", lambda order: order + " AS", "order, card 53"),
        ("cut", lambda cut: cut + 1, "cut"),
        ("rounds", lambda rounds: [rounds[0], swap_last_two(rounds[1])], "round 2, card"),
        ("rounds", lambda rounds: rounds[:1], "cards_dealt"),
        ("rounds", lambda rounds: [*rounds, "AS 2S 3S 4S"], "round 3"),
        ("ended", lambda _: "table closed", "ended"),
    ],
)
def test_a_changed_proof_fails_and_says_where(verify, proof, name, change, where):
    status, said = verify(proof | {name: change(proof[name])})
    assert (status, f"FAILED at {where}" in said) == (1, True), said


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "not JSON"),
        (b"\x89PNG\x00\xff", "not JSON"),
        (bytes(range(256)), "or any text"),
        (b"[" * 100_000, "not JSON"),
        (b" " * 1_000_000, "larger than any proof"),
        (b'{"cut": 1, "cut": 2}', "twice"),
        (b"[]", "'format'"),
        ({"version": 2}, "version 2"),
        ({"decks": 10**9}, "'decks' must be"),
        ({"seed": "xyz"}, "'seed' must be"),
        ({"cut": True}, "'cut' must be"),
        ({"mixed_in": ["\ud800"]}, "only text"),
        ({"rounds": ["AS 1X"]}, "round 1: '1X' is not a card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_proof_gets_a_clear_error(verify, proof, content, why):
    status, said = verify(proof | content if isinstance(content, dict) else content)
    assert (status, why in said) == (2, True), said


def test_a_shoe_dealt_with_no_hole_card_is_proved_as_it_was_drawn():
    game = Blackjack(replace(EUROPEAN, decks=1), seed=1)
    player, drawn = game.join(1, 1000 * CHIP), []
    while not (proof := game.dealer.take_proof()):
        game.bet(1, CHIP)
        game.deal()
        if player.insurance is None:
            game.insure(1, False)
        while game.turn:
            game.hit(1)
        (first, *rest), (upcard, *last) = player.hand.cards, game.dealer.hand.cards
        drawn.append([first, upcard, *rest, *last])
    assert (proof.verify(), proof.rounds) == (0, drawn)
