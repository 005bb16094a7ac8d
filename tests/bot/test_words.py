"""The catalogue. Every other test in a `room` is checked for stray English too."""

import pytest

from bot.casino.settings import LANGUAGES
from bot.render import reports
from bot.render.picture import sketching
from bot.text import extract
from bot.text.language import language_for
from game import CHIP, BetError, Blackjack
from game.words import Chips, plural
from tests.support.pseudo_language import LOCALE, accented
from tests.support.room import private


def test_the_catalogue_is_up_to_date():
    assert extract.TEMPLATE.read_text(encoding="utf-8") == extract.template(), "run: make words"


async def test_english_that_escapes_is_noticed_in_an_answer_and_in_the_picture(
    room, interpreter, monkeypatch
):
    monkeypatch.setattr(reports, "balance", lambda say, holdings: "Plenty")
    monkeypatch.setattr(sketching, "_news", lambda *_: "Roll up")
    await room.ask(room.alice, "balance")
    await room.start()
    assert interpreter.escaped == ["Plenty", "Roll up"]
    interpreter.escaped.clear()


async def test_an_answer_takes_its_readers_language_and_a_table_its_own(room, interpreter):
    interpreter.locales = {room.alice.id: "pl", room.bob.id: "en-GB"}
    await room.start(money=10_000)
    await room.bet(room.bob, 10_000)
    assert "bet 10\xa0000" in room.text
    assert "10,000 more in play" in await room.ask(room.bob, "balance")
    assert any("You have **0** chips" in text for text in interpreter.raw)
    assert not any("Round" in text for text in interpreter.escaped)
    interpreter.escaped.clear()


@pytest.mark.parametrize(
    ("locale", "chips", "said"),
    [
        ("en-GB", 1, "1 tournament chip"),
        ("en-GB", 1.5, "1.5 tournament chips"),
        ("ja", 12_000, "12,000 tournament chips"),  # no catalogue, so English with English numbers
        ("pl", 1, accented("1 tournament chip")),
        ("pl", 22, accented("22 tournament chips")),
        ("pl", 12_005, accented("12\xa0005 tournament chips•")),
        ("pl", 0.5, accented("0,5 tournament chips")),
    ],
)
def test_plurals_and_numbers_follow_the_language(catalogues, locale, chips, said):
    words = plural("{count} tournament chip", "{count} tournament chips", Chips(int(chips * CHIP)))
    assert language_for(locale)(words) == said


async def test_every_description_and_choice_is_translated_and_no_name_is(room):
    def check(part, is_choice=False):
        field = "name" if is_choice else "description"
        assert part[f"{field}_localizations"][LOCALE] == accented(part[field])
        assert is_choice or not part.get("name_localizations")
        for option in part.get("options", ()):
            check(option)
        for choice in part.get("choices", ()):
            if choice["value"] not in LANGUAGES:  # each of those is in its own words
                check(choice, is_choice=True)

    tree = room.env.bot.tree
    for command in tree.get_commands():
        check(await command.get_translated_payload(tree, tree.translator))


def test_an_error_from_the_game_is_still_plain_english():
    game = Blackjack()
    game.join(1, 1000 * CHIP)
    with pytest.raises(BetError) as refused:
        game.bet(1, 1500 * CHIP)
    english = "You have 1,000 chips, so you can't bet 1,500. Type `all` to bet everything."
    assert (str(refused.value), refused.value.args) == (english, (english,))


async def test_an_amount_is_read_as_its_typist_writes_them(room, interpreter):
    interpreter.locales = {room.bob.id: "pl"}
    await room.start(money=5_000)
    assert "more than one amount" in private(await room.bet(room.alice, "1.000"))
    await room.bet(room.bob, "1.000")
    assert "bet 1,000" in room.line(room.bob)


async def test_a_table_follows_the_servers_language_and_an_answer_its_readers(room):
    assert "Language: **`Polski`**" in await room.admin("settings", language="pl")
    await room.start(money=10_000)
    assert "get 10\xa0000 chips" in room.text
    assert "10,200" in await room.ask(room.alice, "daily")
    assert "Language: **That of whoever opens it**" in await room.admin("settings", language="auto")
