import json
from pathlib import Path

import pytest

from game.errors import MalformedProofError
from game.proof_file import read_proof

PROOF = json.loads((Path(__file__).parents[1] / "fixtures/proof-1.json").read_text())


def with_mixed_in(entries):
    return json.dumps(PROOF | {"mixed_in": [""] * entries}, separators=",:").encode()


def test_seven_bets_with_seven_lucky_words_are_read():
    assert len(read_proof(with_mixed_in(14)).mixed_in) == 14


@pytest.mark.parametrize("entries", [15, 84_000])
def test_more_than_a_table_could_mix_in_is_refused_before_any_shuffling(entries):
    with pytest.raises(MalformedProofError, match="'mixed_in' has over 14"):
        read_proof(with_mixed_in(entries))
