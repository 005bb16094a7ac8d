import io
import re

import pytest
from PIL import Image

from bot.casino import hooks
from bot.casino.economy.bankrolls import Statistics
from bot.casino.hooks import Fact
from bot.casino.settings import LANGUAGES
from bot.features.challenge.duels import in_words
from bot.features.challenge.queries import Record
from bot.features.profile import picture, words
from bot.features.profile.badges import BADGES
from bot.features.profile.rules import Profile
from bot.render.picture import lettering
from bot.render.picture.sketch import Player
from bot.text.language import language_for
from game.words import phrase, plural
from tests.support import seasons
from tests.support.pages import tap
from tests.support.rigging import choose, sql
from tests.support.room import lit, private

STREAK = Fact(phrase("Challenge streak"), plural("{count} day", "{count} days", 365))


async def test_the_text_says_what_the_picture_shows(room, monkeypatch):
    await seasons.play(room, {room.alice: 100})
    sql(room.database, "UPDATE wallets SET events_won = 2")
    monkeypatch.setattr(hooks.facts_of, "functions", [lambda *_: [STREAK]])
    written, write = [], picture.write
    monkeypatch.setattr(picture, "write", lambda *a, **k: (written.append(a[3]), write(*a, **k)))
    card = (await room.slash(room.alice, "stats")).response
    assert {"Alice", "1,100", "100%"} <= set(written)
    drawn = {re.sub(r"[^\d+]+", " ", text).strip() for text in written}  # in any language
    assert {"+100", "2", "1 20"} <= drawn
    assert Image.open(io.BytesIO(await card.attachments[0].read())).width == 720
    lines = [
        f"**Profile** of {room.alice.mention}",
        "Bankroll: 1,100 · net +100",
        "Hands: 1 · 1 won, 0 pushed, 0 lost",
        "Matched basic strategy: 1 of 1 move (100%)",
        "Challenge streak: 365 days",
        "🏆 2 events won",
        "🏅 Badges: Main event",
    ]
    assert card.content == "\n-# ".join(lines)
    choose(room.database, room.guild.id, pictures=False)
    card = (await room.slash(room.alice, "stats")).response
    assert card.content.splitlines() == lines and not card.attachments


async def test_the_details_are_a_tap_away_can_be_shared_and_lead_back(room):
    await seasons.play(room, {room.alice: -100})
    page = (await room.slash(room.bob, "stats", player=room.alice)).response
    assert "Rounds in a row: 1 lost now" in await tap(room.bob, page, "Details")
    await room.bob.click(page, label="Share")
    posted = room.channel.history(viewer=room.carol)[-1]
    assert "Rounds in a row" in posted.content and posted.attachments
    assert room.alice.mention in await tap(room.bob, page, "Profile")
    assert [each.filename for each in page.attachments] == ["profile.jpeg"]
    assert "Welcome" in await tap(room.bob, page, "Home") and not page.attachments


async def test_anothers_card_offers_a_duel_where_one_could_be_played(room):
    async def offered(member):
        return lit((await room.slash(member, "stats", player=room.alice)).response)

    refused = await room.slash(room.bob, "stats", player=room.alice)
    assert "hasn't played" in private(refused) and list(lit(refused.response)) == ["Duel", "Home"]
    await seasons.play(room, {room.alice: 100})
    card = (await room.slash(room.bob, "stats", player=room.alice)).response
    assert room.alice.mention in await tap(room.bob, card, "Duel")
    assert "Send the invitation" in lit(card)
    assert list(await offered(room.alice)) == ["Share", "Details", "Badges", "Shop", "Home"]
    await room.admin("ban", player=room.bob)
    assert "Duel" not in await offered(room.bob)
    choose(room.database, room.guild.id, duels=False)
    assert "Duel" not in await offered(room.carol)


async def test_the_card_has_the_avatar_that_the_painter_keeps(room, monkeypatch):
    await seasons.play(room, {room.alice: 100})
    face = io.BytesIO()
    Image.new("RGB", (64, 64), (255, 0, 255)).save(face, "png")
    avatars = room.env.bot.services.publisher.painter.avatars
    monkeypatch.setattr(avatars, "of", lambda *_: {room.alice.id: face.getvalue()})
    card = (await room.slash(room.bob, "stats", player=room.alice)).response
    red, green, blue = Image.open(io.BytesIO(await card.attachments[0].read())).getpixel((84, 82))
    assert min(red, blue) > 240 and green < 15


@pytest.mark.parametrize("locale", LANGUAGES)
def test_no_word_on_a_full_card_is_cut_tiny_or_missing_a_glyph(locale, monkeypatch):
    figures = dict.fromkeys(Statistics._fields, 12_345) | {"seasons_won": 12, "events_won": 34}
    stats = Statistics(**figures | {"worth": 99_999_950, "net": -9_999_950, "balances": []})
    facts = [STREAK, Fact(phrase("Duels"), in_words(Record(24, 12, 3)))]
    profile = Profile(1, "", stats, facts, list(BADGES), ("", ""), True, [])
    written = []
    monkeypatch.setattr(picture, "write", lambda *args, **_: written.append(args[3:5]))
    picture.draw_profile(words.card(language_for(locale), profile, Player(("さくら",))))
    assert ("さくら", 38) in written
    assert [text for text, size in written if "…" in text or size < 16] == []
    assert {
        c for text, _ in written for c in text if not c.isspace() and not lettering.font_with(c)
    } == set()
