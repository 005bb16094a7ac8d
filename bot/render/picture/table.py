"""Compose the picture of a table."""

import io

from PIL import Image

from bot.casino.table.scene import Scene
from bot.casino.table.table import Closed, Wait
from bot.render.closing_text import winners
from bot.render.picture import layout, panels, sprites
from bot.render.picture.layout import WIDTH, Box
from bot.render.picture.lettering import fit_name, legible_name, shrink_to_fit, write
from bot.render.picture.sprites import GOLD, MIST, WHITE
from bot.render.table_text import round_label
from bot.text.language import ENGLISH, Language
from game import Phase, explain
from game.house_rules import summaries
from game.words import Phrase, phrase

MAX_BYTES = 80_000
# Format, quality and reduction. JPEG is several times quicker; WebP keeps a crowded table sharp.
_ENCODINGS = (("jpeg", 76, 1), ("webp", 70, 1), ("webp", 40, 1), ("webp", 70, 2), ("webp", 30, 2))
_DEALER = Box(196, 20, 328, 92)
_MIDDLE = WIDTH // 2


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
    write(image, _MIDDLE, 132, headline, shrink_to_fit(headline, 28, WIDTH - 60), GOLD)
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
    game, label = scene.game, say(round_label(scene))
    write(image, 30, 38, label, shrink_to_fit(label, 22, 160), MIST, align=0)
    for depth in range(3):
        sprites.stamp(image, sprites.card(None, 60), 622 - 7 * depth, 20)
    write(image, 638, 102, say("{cards} left", cards=game.cards_left), 22, MIST)
    if not game.dealer.cards:
        pays, house = say(explain.payout(game.rules)).upper(), say(summaries(game.rules)[0])
        write(image, _MIDDLE, 54, pays, shrink_to_fit(pays, 28, 340), WHITE)
        write(image, _MIDDLE, 88, house, shrink_to_fit(house, 22, 400), MIST)
        return
    panels.draw_cards(image, game.dealer.cards + (None,) * game.phase.in_round, _DEALER)
    write(image, 30, 84, say("Dealer"), 22, WHITE, align=0)
    panels.draw_total(image, game.dealer, 166, 84, size=30)


def _headline(scene: Scene, closed: Closed | None, names: dict[int, str]) -> Phrase:
    game, first = scene.game, winners(closed, scene)
    if len(first) == 1:
        return phrase("{name} wins the tournament", name=fit_name(names[first[0]], 28, 300)[0])
    if closed:
        return phrase("Final standings") if scene.contested else phrase("Table closed")
    if game.phase is Phase.INSURANCE:
        return phrase("Insurance? It pays 2 to 1")
    deciding = [seat.id for seat in scene.seats if seat.deciding]
    if len(deciding) > 1:
        return phrase("Play your hands")
    if deciding:
        return phrase("{name} to play", name=fit_name(names[deciding[0]], 28, 440)[0])
    if not game.dealer.cards:
        last_call = scene.waiting_for is Wait.BETS
        return phrase("Last call for bets") if last_call else phrase("Place your bets")
    if game.dealer.total > 21:
        return phrase("Dealer busts")
    if game.dealer.blackjack:
        return phrase("Dealer has blackjack")
    return phrase("Dealer has {total}", total=game.dealer.total)
