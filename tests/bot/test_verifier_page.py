import hashlib
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
import pytest_asyncio

from bot.web.pages import VERIFIER
from game import CHIP, CLASSIC, EUROPEAN, Blackjack
from game.errors import FalseProofError, MalformedProofError
from game.proof_file import read_proof, write_proof
from tests.support.browser import CHROMIUM, page_at

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed"),
    pytest.mark.asyncio(loop_scope="module"),
]
ROOT = Path(__file__).parents[2]
SUITS = str.maketrans("SHDC", "♠♥♦♣")
REFILLED = json.loads((ROOT / "tests/fixtures/proof-1.json").read_text())


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def page():
    async with page_at(VERIFIER.as_uri(), width=390, height=844) as page:
        await page.add_init_script("delete Crypto.prototype.subtle")  # as over plain http
        await page.reload()
        yield page


def played(decks, lucky_word):
    game = Blackjack(replace(CLASSIC, decks=decks), seed=decks.to_bytes(32))
    game.join(1, 1000 * CHIP)
    while not (proof := game.dealer.take_proof()):
        game.bet(1, CHIP, bet_id="900", lucky_word=lucky_word)
        game.deal()
        while game.turn:
            game.hit(1)
    return write_proof(proof)


async def paste(page, text):
    await page.fill("#text", text)
    return await page.inner_text("#verdict")


async def choose(page, raw):
    await page.fill("#text", "")
    await page.set_input_files("#file", {"name": "p", "mimeType": "text/plain", "buffer": raw})
    return await page.inner_text("#verdict:not(:empty)")


async def rounds_shown(page):
    texts = await page.locator("#rounds li").all_text_contents()
    return [text.replace("\ufe0e", "") for text in texts]


async def test_its_hashes_are_right_at_every_length_of_padding(page):
    script = (
        "Array.from({length: 260}, (_, n) => [sha256, sha512].map(f => f(Array(n).fill(n % 256))))"
    )
    for length, digests in enumerate(await page.evaluate(script)):
        message = bytes([length % 256] * length)
        assert digests == [list(f(message).digest()) for f in (hashlib.sha256, hashlib.sha512)]


async def test_true_proofs_pass(page):
    docs = (ROOT / "docs/fairness.md").read_text(encoding="utf-8")
    vector = re.search(r"```json\n(.*?)```", docs, re.DOTALL)[1]
    words = {1: "", 2: '🍀 "四つ葉": \\', 8: "x" * 100}
    for text in [vector, json.dumps(REFILLED), *(played(*pair) for pair in words.items())]:
        assert (await paste(page, text)).startswith("Verified")
        proof = json.loads(text)
        assert await page.inner_text("#commitment") == proof["commitment"]
        assert await page.locator("#mixed li").all_text_contents() == proof["mixed_in"]
        shown = [sorted(re.findall(r"\w+[♠♥♦♣]", each)) for each in await rounds_shown(page)]
        assert shown == [sorted(each.translate(SUITS).split()) for each in proof["rounds"]]
        assert await page.evaluate("document.documentElement.scrollWidth") == 390


async def test_a_proof_copied_from_a_chat_with_its_fences_passes(page):
    assert (await paste(page, f"```json\n{json.dumps(REFILLED)}\n```\n")).startswith("Verified")


async def test_a_lucky_word_stays_text(page):
    word = "<img src=x onerror=document.title=1><b>hi</b>"
    assert (await paste(page, played(1, word))).startswith("Verified")
    assert word in await page.inner_text("#mixed")
    assert await page.locator("img, b").count() == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
async def test_a_chosen_file_passes_however_it_was_saved(page, encoding):
    text = json.dumps(REFILLED, indent=1).replace("\n", "\r\n")
    assert (await choose(page, text.encode(encoding))).startswith("Verified")


FIRST, SECOND = REFILLED["rounds"]


@pytest.mark.parametrize(
    "change",
    [
        {"seed": REFILLED["seed"][::-1]},
        {"mixed_in": [word.replace("è", "e") for word in REFILLED["mixed_in"]]},
        {"decks": 2},
        {"order": REFILLED["order"] + " AS"},
        {"order": REFILLED["order"][:-3]},
        {"cut": REFILLED["cut"] + 1},
        {"rounds": [FIRST, SECOND[:-2] + "AS"]},
        {"rounds": [FIRST[:5], FIRST[5:], SECOND]},
        {"rounds": [FIRST, SECOND, "AS 2S 3S 4S"]},
        {"rounds": [FIRST]},
        {"rounds": [FIRST], "cards_dealt": 17},
        {"ended": "table closed"},
        {"ended": "every round"},
    ],
)
async def test_an_altered_proof_fails_where_the_command_says(page, change):
    text = json.dumps(REFILLED | change)
    with pytest.raises(FalseProofError) as false:
        read_proof(text.encode()).verify()
    where = str(false.value).partition(":")[0]
    assert (await paste(page, text)).startswith(f"FAILED at {where}:")
    assert await page.is_hidden("#details")


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"{", "not JSON"),
        (b"null", "'format'"),
        (b" " * 300_000, "larger than any proof"),
        (b'{"cut": 1, ' + json.dumps(REFILLED).encode()[1:], "twice"),
        ({"version": 2}, "version 2"),
        ({"decks": 10**9}, "'decks' must be"),
        ({"seed": "xyz"}, "'seed' must be"),
        ({"cut": True}, "'cut' must be"),
        ({"mixed_in": ["\ud800"]}, "'mixed_in' must"),
        ({"mixed_in": [""] * 15}, "over 14"),
        ({"rounds": ["AS 1X"]}, "round 1: '1X' is not a card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_it_refuses_what_the_command_refuses(page, content, why):
    raw = json.dumps(REFILLED | content).encode() if isinstance(content, dict) else content
    with pytest.raises(MalformedProofError, match=why):
        read_proof(raw)
    assert re.match(f"This is not a readable.*{why}", await choose(page, raw))


async def test_a_file_altered_and_chosen_again_fails(page, tmp_path):
    file = tmp_path / "proof.json"
    for change, verdict in [({}, "Verified"), ({"cut": 1}, "FAILED at cut")]:
        file.write_text(json.dumps(REFILLED | change))
        await page.set_input_files("#file", file)
        await page.get_by_role("status").get_by_text(verdict).wait_for(timeout=20_000)
    assert await page.inner_text("#chosen") == "proof.json"
    assert "host can see the shoe" in await page.inner_text("#limits")


@pytest.mark.parametrize("rules", [CLASSIC, EUROPEAN])
async def test_it_says_who_was_dealt_what(page, rules):
    game = Blackjack(rules, seed=1)
    for seat in (1, 2, 3):
        game.join(seat, 1000 * CHIP)
        game.bet(seat, CHIP, bet_id=str(10**18 + seat), lucky_word="7")
    game.deal()
    players, dealer = game.players, game.dealer
    game.close()
    await paste(page, write_proof(dealer.take_proof()))
    await page.set_checked("#hole", rules.hole_card)
    [shown] = await rounds_shown(page)
    for player in players:
        assert f"Player {player.id}: {' '.join(map(str, player.hand.cards))}\n" in shown
    up, second = dealer.hand.cards[:2]
    between = ", and " if rules.hole_card else "\nThen drawn, any for the dealer last: "
    assert f"Dealer: {up}{between}{second}" in shown

    await page.select_option("#players", "7")
    assert (await rounds_shown(page))[0].startswith("Too few cards for 7 players")
