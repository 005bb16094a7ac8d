"""Draw one piece of a sketch in its box."""

from PIL import Image

from bot.render.picture import sketch, sprites
from bot.render.picture.layout import PADDING, Box, fan
from bot.render.picture.lettering import (
    fit_name,
    legible_name,
    shrink_to_fit,
    width,
    wrapped,
    write,
)
from bot.render.picture.sprites import GOLD, GREEN, INK, MIST, RED, SLATE, WHITE, plate, stamp
from game import Card
from game.cards.card import unpack

_TEXT = 24
_FADED_GOLD: sketch.Colour = (132, 138, 70)


def draw(image: Image.Image, box: Box, piece: sketch.Piece) -> None:
    match piece:
        case sketch.HeldHand():
            _hand(image, box, piece)
        case sketch.EmptySeat():
            _empty_seat(image, box, piece)
        case sketch.Placing():
            _placing(image, box, piece)
        case sketch.DealersHand():
            _dealer(image, box, piece)
        case sketch.HouseRules():
            _house_rules(image, box, piece)
        case sketch.Headline(text, name):
            text = text.replace(sketch.NAME_HERE, fit_name(legible_name(*name or [""]), 28, 184)[0])
            write(image, box.middle, box.y + 48, text, shrink_to_fit(text, 32, box.width), GOLD)


def _dealer(image: Image.Image, box: Box, dealer: sketch.DealersHand) -> None:
    room = box._replace(x=box.x + 90, width=box.width - 90)
    _cards(image, [*unpack(dealer.cards), *[None] * dealer.face_down], room)
    write(image, box.x + 44, box.y + 24, dealer.label, shrink_to_fit(dealer.label, 22, 88), WHITE)
    _total(image, dealer.total.text, dealer.total.fill, box.x + 72, box.y + 64, size=32)


def _house_rules(image: Image.Image, box: Box, rules: sketch.HouseRules) -> None:
    x, room = box.x + 12, box.width - 12
    write(image, x, box.y + 20, rules.payout, shrink_to_fit(rules.payout, 26, room), WHITE, align=0)
    for size in (22, 18, 15, 12):
        lines = wrapped(rules.others, size, room)
        if len(lines) * (size + 2) <= 58:
            break
    for number, line in enumerate(lines):
        write(image, x, box.y + 37 + size // 2 + number * (size + 2), line, size, MIST, align=0)


def _cards(image: Image.Image, cards: list[Card | None], room: Box) -> None:
    for face, (x, y, height) in zip(cards, fan(len(cards), room), strict=True):
        stamp(image, sprites.card(face, height), x - sprites.SHADOW, y - sprites.SHADOW)


def _total(
    image: Image.Image, text: str, fill: sketch.Colour, right: int, y: int, size: int
) -> int:
    """Draw a badge that ends at `right`, and return its width."""
    badge = plate(max(width(text, size) + 10, size * 8 // 5), size + 6, size // 3, fill)
    stamp(image, badge, right - badge.width, y - badge.height // 2)
    write(image, right - badge.width // 2, y, text, size, WHITE if fill == RED else INK)
    return badge.width


def _hand(image: Image.Image, box: Box, hand: sketch.HeldHand) -> None:
    if hand.deciding:
        for x, y, edge in sprites.outline(box.width, box.height):
            stamp(image, edge, box.x + x, box.y + y)
    roomy = box.width > 200  # a narrow panel keeps its space for the name
    size, room = _TEXT if box.is_tall else 22, box.cards
    total = hand.total.both_ways if roomy else hand.total.text
    badge = _total(image, total, hand.total.fill, box.x + box.width - PADDING, box.name_y, size)
    mark = "▶ " * (hand.deciding and roomy)
    for_name = room.width - badge - 4 - width(mark + hand.number, size)
    label, size = fit_name(legible_name(*hand.name), size, for_name)
    ink = GOLD if hand.deciding else WHITE
    write(image, box.x + PADDING, box.name_y, mark + label + hand.number, size, ink, align=0)
    _cards(image, [*unpack(hand.cards)], room)

    if box.is_tall:
        _line(image, room, box.foot_y, hand.foot)
    elif hand.next_bet:  # with no last line, it shares the result's
        room = room._replace(width=room.width // 2)
        _line(image, room._replace(x=room.x + room.width + 2), box.strip_y, hand.next_bet)
    _line(image, room, box.strip_y, hand.strip)


def _line(image: Image.Image, room: Box, y: int, what: sketch.Stake | sketch.Banner | str) -> None:
    match what:
        case sketch.Stake(amount, text):
            size = shrink_to_fit(text, _TEXT, room.width - 30)
            left = room.middle - (width(text, size) + 30) // 2
            stamp(image, sprites.chip_for(amount, 26), left, y - 13)
            write(image, left + 29, y, text, size, WHITE, align=0)
        case sketch.Banner(choices, fill):
            space = room.width - 8
            text = next((text for text in choices if width(text, _TEXT - 4) <= space), choices[-1])
            stamp(image, plate(room.width, 28, 9, fill), room.x, y - 14)
            ink = INK if fill in (GOLD, GREEN) else WHITE
            write(image, room.middle, y, text, shrink_to_fit(text, _TEXT, space), ink)
        case str():
            write(image, room.middle, y, what, shrink_to_fit(what, 22, room.width), MIST)


def _captions(image: Image.Image, box: Box, name: sketch.Name, caption: str) -> Box:
    """Return the square between them."""
    y = box.foot_y if box.is_tall else box.strip_y
    label, size = fit_name(legible_name(*name), _TEXT, box.cards.width)
    write(image, box.middle, box.name_y, label, size, WHITE)
    _line(image, box.cards, y, caption)
    side = 124 if box.is_tall else 56
    return Box(box.middle - side // 2, (box.name_y + y - side) // 2, side, side)


def _empty_seat(image: Image.Image, box: Box, seat: sketch.EmptySeat) -> None:
    x, y, side, _ = _captions(image, box, seat.name, seat.caption)
    if not seat.bet:
        stamp(image, sprites.betting_spot(side), x, y)
        write(image, box.middle, y + side // 2, "♠", side // 2, _FADED_GOLD)
    elif not box.is_tall:
        _line(image, box.cards, y + side // 2, seat.bet)
    else:
        for lift in (6, 0, -6):
            stamp(image, sprites.chip_for(seat.bet.amount, side), x, y + lift)
        size = shrink_to_fit(seat.bet.text, 36, side * 3 // 5)
        write(image, box.middle, y - 6 + side // 2, seat.bet.text, size, WHITE)


def _placing(image: Image.Image, box: Box, placing: sketch.Placing) -> None:
    x, y, side, _ = _captions(image, box, placing.name, placing.caption)
    stamp(image, plate(side, side, side // 2, placing.medal or SLATE, WHITE), x, y)
    ink = INK if placing.medal else WHITE
    write(image, box.middle, y + side // 2, str(placing.place), side * 3 // 5, ink)
