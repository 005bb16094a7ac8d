"""Compose the picture of a table."""

import io

from PIL import Image

from bot.casino.table.scene import Scene
from bot.casino.table.table import Closed, Wait
from bot.render.closing_text import winners
from bot.render.picture import layout, panels
from bot.render.picture.layout import Box
from bot.render.picture.lettering import fit_name, legible_name, shrink_to_fit, wrapped, write
from bot.render.picture.sprites import GOLD, MIST, WHITE
from bot.text.language import ENGLISH, Language
from game import Phase, explain
from game.house_rules import summaries
from game.words import Phrase, phrase

# Reuse a picture's memory, which is slow to get anew.
Image.core.set_blocks_max(4)  # type: ignore[attr-defined]

MAX_BYTES = 80_000
# Format, quality and reduction. JPEG is several times quicker; WebP keeps a crowded table sharp.
_ENCODINGS = (("jpeg", 76, 1), ("webp", 70, 1), ("webp", 40, 1), ("webp", 70, 2), ("webp", 30, 2))
_DEALER = Box(112, 18, 290, 92)
_HEADLINE_X, _HEADLINE_ROOM = 552, 288


def draw_table(scene: Scene, closed: Closed | None, say: Language = ENGLISH) -> tuple[str, bytes]:
    """Return the picture's format and its bytes."""
    names = {
        user_id: legible_name(name, handle, say("Player {number}", number=number))
        for number, (user_id, (name, handle)) in enumerate(sorted(scene.names.items()), 1)
    }
    ranked = scene.contested and scene.standings
    image = (
        _standings(say, scene, names, closed) if ranked else _seats(say, scene, names, bool(closed))
    )
    _draw_dealer(say, image, scene)
    headline = say(_headline(scene, closed, names))
    size = shrink_to_fit(headline, 32, _HEADLINE_ROOM)
    write(image, _HEADLINE_X, 64, headline, size, GOLD)
    for kind, quality, factor in _ENCODINGS:
        output = io.BytesIO()
        (image.reduce(factor) if factor > 1 else image).save(
            output, kind, quality=quality, method=0
        )
        if output.tell() <= MAX_BYTES:
            return kind, output.getvalue()
    raise ValueError(f"the picture does not fit in {MAX_BYTES} bytes")


def _seats(say: Language, scene: Scene, names: dict[int, str], closed: bool) -> Image.Image:
    places = [(seat, n) for seat in scene.seats for n in range(len(seat.round.hands) or 1)]
    least = 1 if scene.game.dealer.cards else min(scene.game.rules.seats, 3)
    boxes = layout.arrange(max(len(places), least))
    image = layout.felt(boxes).copy()
    for box, (seat, number) in zip(boxes, places, strict=False):
        if seat.round.hands:
            panels.draw_hand(say, image, box, names[seat.id], seat, number)
        else:
            panels.draw_waiting(say, image, box, names[seat.id], seat)
    for box in boxes[len(places) :]:
        panels.draw_waiting(say, image, box, "" if closed else say("Open seat"), None)
    return image


def _standings(
    say: Language, scene: Scene, names: dict[int, str], closed: Closed | None
) -> Image.Image:
    boxes, medals = layout.arrange(len(scene.standings)), bool(winners(closed, scene))
    image = layout.felt(boxes).copy()
    for box, standing in zip(boxes, scene.standings, strict=True):
        panels.draw_standing(say, image, box, names[standing.user_id], standing, medals=medals)
    return image


def _draw_dealer(say: Language, image: Image.Image, scene: Scene) -> None:
    game = scene.game
    if not game.dealer.cards:
        pays = say(explain.payout(game.rules)).upper()
        write(image, 34, 38, pays, shrink_to_fit(pays, 26, 360), WHITE, align=0)
        _draw_house_rules(image, [say(each) for each in summaries(game.rules)])
        return
    panels.draw_cards(image, game.dealer.cards + (None,) * game.face_down, _DEALER)
    write(image, 66, 40, say("Dealer"), shrink_to_fit(say("Dealer"), 22, 88), WHITE)
    panels.draw_total(image, game.dealer, 94, 80, size=32)


def _draw_house_rules(image: Image.Image, labels: list[str]) -> None:
    for size in (22, 18, 15, 12):
        lines = wrapped(labels, size, 372)
        if len(lines) * (size + 2) <= 58:
            break
    for number, line in enumerate(lines):
        write(image, 34, 55 + size // 2 + number * (size + 2), line, size, MIST, align=0)


def _headline(scene: Scene, closed: Closed | None, names: dict[int, str]) -> Phrase:
    game, first = scene.game, winners(closed, scene)
    if len(first) == 1:
        return phrase("{name} wins!", name=fit_name(names[first[0]], 28, 180)[0])
    if closed:
        return phrase("Final standings") if scene.contested else phrase("Table closed")
    if game.phase is Phase.INSURANCE:
        return phrase("Insurance?")
    deciding = [seat.id for seat in scene.seats if seat.deciding]
    if len(deciding) > 1:
        return phrase("Play your hands")
    if deciding:
        return phrase("{name} to play", name=fit_name(names[deciding[0]], 28, 190)[0])
    if scene.waiting_for is Wait.BETS:
        return phrase("Last call for bets")
    if not game.dealer.cards:
        return phrase("Place your bets")
    if game.dealer.total > 21:
        return phrase("Dealer busts")
    if game.dealer.blackjack:
        return phrase("Dealer has blackjack")
    return phrase("Dealer has {total}", total=game.dealer.total)
