"""Draw the dealer's hand and the players' seats."""

from PIL import Image

from bot.render.picture import layout
from bot.render.picture.cards import draw_card, draw_halo
from bot.render.picture.chips import draw_stack
from bot.render.picture.labels import draw_plate, draw_tag, fitted
from bot.render.picture.layout import ALONE, CROWD, SPLIT, Box, Place, Plan
from bot.render.picture.lettering import width, write
from bot.render.picture.looks import Back
from bot.render.picture.sketch import Colour, Hand, Seat, Stake, Tag
from bot.render.picture.sprites import INK, WHITE, betting_circle, pill
from game import Card
from game.cards.card import unpack


def draw_dealer(image: Image.Image, hand: Hand, plan: Plan, back: Back) -> None:
    held = layout.bounds(_cards(image, hand, plan.dealer, back))
    _total_beside(image, hand, held, plan.text_size + 6)
    if hand.result:
        y = held.bottom - plan.text_size * 3 // 4
        draw_tag(image, held.middle, y, hand.result, plan.text_size - 2, plan.dealer.width + 40)


def draw_seat(image: Image.Image, seat: Seat, room: Box, plan: Plan, ink: Colour) -> None:
    if not seat.hands:
        _spot(image, seat, room, plan, ink)
    elif plan is ALONE:
        _lone_hand(image, seat.hands[0], room, seat.next_bet)
    else:
        boxes = list(layout.share_out(room, seat.hands, plan))
        for hand, box in zip(seat.hands, boxes, strict=True):
            _hand(image, hand, box, plan)
        if seat.next_bet and plan is SPLIT:
            _tall_stake(image, seat.next_bet, boxes[2].x - 46, room.bottom - 64, plan, 116)
        elif seat.next_bet:
            _stake(image, seat.next_bet, room, plan)
    if seat.player:
        length = min(room.width - 8, plan.plate_height * 9 // 2)
        y, lit = room.bottom + plan.plate_drop, seat.lit and room.width < plan.rows[0].width
        draw_plate(image, room.middle, y, seat.player, length, plan.plate_height, lit)


def _cards(image: Image.Image, hand: Hand, room: Box, back: Back | None = None) -> list[Place]:
    """Draw a hand's cards, and return where they lie."""
    cards: list[Card | Back] = [*unpack(hand.cards)]
    if hand.face_down and back:
        cards.append(back)
    places = layout.fan(len(cards), room)
    if hand.lit:
        for place in places:
            draw_halo(image, place)
    for card, place in zip(cards, places, strict=True):
        draw_card(image, card, place)
    return places


def _total_beside(image: Image.Image, hand: Hand, held: Box, size: int) -> None:
    x = held.right + 20
    draw_tag(image, x, held.y + held.height // 2, hand.total, size, layout.WIDTH - x - 12, align=0)


def _lone_hand(image: Image.Image, hand: Hand, room: Box, next_bet: Stake | None) -> None:
    held = layout.bounds(_cards(image, hand, room))
    _total_beside(image, hand, held, 46)
    if hand.result:
        draw_tag(image, held.middle, held.bottom - 28, hand.result, ALONE.text_size, room.width)
    if stake := next_bet or hand.stake:
        _tall_stake(image, stake, max(held.x - 100, 90), room.y + 92, ALONE, 148)


def _hand(image: Image.Image, hand: Hand, room: Box, plan: Plan) -> None:
    places, size = _cards(image, hand, room), min(plan.text_size, room.width // 6 * 2)
    held, is_small = layout.bounds(places), places[0].height < 100
    right = min(held.right + size, room.right + 4)
    y = held.y - size // 2 if is_small else held.y + 2  # where it hides no index
    draw_tag(image, right, y, hand.total, size + 2, min(room.width, 120), align=1)
    if hand.result:
        y = held.bottom - (2 if is_small else size * 2 // 3 + 2)
        draw_tag(image, room.middle, y, hand.result, size, room.width)
    elif hand.stake and plan is SPLIT:
        _tall_stake(image, hand.stake, held.x - 54, room.bottom - 60, plan, 96)
    elif hand.stake:
        _stake(image, hand.stake, room, plan)


def _stake(image: Image.Image, stake: Stake, room: Box, plan: Plan) -> None:
    """Draw chips and their amount side by side, beneath a seat's cards."""
    y, chip = room.bottom + plan.stake_drop, plan.chip_width
    piles = stake.piles if room.width > chip * (len(stake.piles) + 1) else ()
    stacks = chip * len(piles) * 7 // 8
    text, size = fitted((stake.text,), plan.text_size - 2, room.width - stacks - 18)
    length = stacks + width(text, size) + 18
    left = room.middle - length // 2
    pill(image, room.middle, y, length, plan.text_size + 2, INK)
    for number, amount in enumerate(piles):
        x = left + chip // 3 + number * chip * 7 // 8
        draw_stack(image, x, y + chip // 8, amount, chip, 3 if plan is CROWD else 5)
    write(image, left + stacks + 6, y, text, size, WHITE, align=0)


def _tall_stake(image: Image.Image, stake: Stake, x: int, y: int, plan: Plan, room: int) -> None:
    """Draw large chips with their amount beneath."""
    chip = {CROWD: 56, SPLIT: 52}.get(plan, ALONE.chip_width)
    for number, amount in enumerate(stake.piles):
        aside = (2 * number + 1 - len(stake.piles)) * chip * 2 // 5
        draw_stack(image, x + aside, y + aside // 3, amount, chip, 8 if plan is ALONE else 6)
    draw_tag(image, x, y + chip * 3 // 4, Tag((stake.text,), INK), plan.text_size - 2, room)


def _spot(image: Image.Image, seat: Seat, room: Box, plan: Plan, ink: Colour) -> None:
    """Draw the betting circle of a seat that has no cards."""
    size = min(room.height + 8, room.width - 12, 168)
    x, y = room.middle, room.bottom + plan.stake_drop // 2 - size // 2
    image.paste(ink, (x - size // 2, y - size // 2), betting_circle(size))
    if seat.next_bet:
        _tall_stake(image, seat.next_bet, x, y + size // 10, plan, room.width - 8)
    elif seat.invitation:
        write(image, x, y, *fitted((seat.invitation,), plan.text_size, size - 26), ink)
    else:
        write(image, x, y, "♠", size // 2, ink)
