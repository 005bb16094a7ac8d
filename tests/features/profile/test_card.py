import io
import re

from PIL import Image

from bot.casino import profile_hooks
from bot.casino.profile_hooks import Fact
from bot.features.profile import picture
from game.words import phrase
from tests.support import seasons
from tests.support.pages import tap
from tests.support.rigging import choose, sql
from tests.support.room import lit, private


async def test_the_text_says_what_the_picture_shows(room, monkeypatch):
    await seasons.play(room, {room.alice: 100})
    sql(room.database, "UPDATE wallets SET events_won = 2")
    duels = Fact(phrase("Duel"), phrase("Home"))
    monkeypatch.setattr(profile_hooks.facts_of, "functions", [lambda *_: [duels]])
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
        "Duel: Home",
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

    room.env.bot.services.buttons.setdefault("duel", None)
    refused = await room.slash(room.bob, "stats", player=room.alice)
    assert "hasn't played" in private(refused) and list(lit(refused.response)) == ["Duel", "Home"]
    await seasons.play(room, {room.alice: 100})
    assert (await offered(room.bob))["Duel"] == f"bj:duel:{room.alice.id}"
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
