"""Turn a table's sketch into a picture."""

import io
import math

from PIL import Image

from bot.render.picture import layout, seats
from bot.render.picture.cards import draw_card
from bot.render.picture.dealers_things import draw_house_chips, draw_shoe, draw_spread
from bot.render.picture.felt import bare_table
from bot.render.picture.labels import draw_tag, fitted
from bot.render.picture.layout import ALONE, FEW, MIDDLE, WIDTH, Place, Plan, card_width
from bot.render.picture.lettering import fit_name, legible_name, wrapped, write, write_arc
from bot.render.picture.looks import Back, back_named, felt_named
from bot.render.picture.podium import draw_standings
from bot.render.picture.sketch import (
    NAME_HERE,
    USUAL_LOOK,
    CardsToCount,
    Colour,
    Hand,
    Round,
    Sketch,
    Standings,
    Tag,
)
from game import Card
from game.cards.card import unpack

MAX_BYTES = 64_000
_ROOM = WIDTH - 80  # for a line across the table


def draw_table(sketch: Sketch) -> bytes:
    """Return a JPEG. Only a table far fuller than usual has to be encoded twice."""
    image, shown = whole(sketch), sketch.subject
    plan = layout.plan_for(shown.seats) if isinstance(shown, Round) else ALONE
    for quality in range(plan.quality, 0, -12):
        output = io.BytesIO()
        image.save(output, "jpeg", quality=quality)
        if output.tell() <= MAX_BYTES:
            break
    return output.getvalue()


def draw_the_cards() -> None:
    """Draw the slowest sprites ahead of the first picture. A card's face is quick enough."""
    image, back = bare_table(felt_named(USUAL_LOOK.felt)).copy(), back_named(USUAL_LOOK.back)
    draw_shoe(image, back)
    draw_spread(image, back, 0)
    for plan in ALONE, FEW:
        draw_card(image, back, layout.fan(2, plan.dealer)[-1])


def whole(sketch: Sketch) -> Image.Image:
    felt, back = felt_named(sketch.look.felt), back_named(sketch.look.back)
    image, headline = bare_table(felt).copy(), sketch.headline
    match sketch.subject:
        case Round() as shown:
            _round(image, shown, headline, felt.ink, back)
        case Standings(placings, winner):
            draw_standings(image, placings)
            if headline:
                name, _ = fit_name(legible_name(*winner or [""]), 42, 340)
                wordings = tuple(text.replace(NAME_HERE, name) for text in headline.wordings)
                draw_tag(image, MIDDLE, 52, headline._replace(wordings=wordings), 42, _ROOM)
        case CardsToCount(cards):
            _cards_to_count(image, unpack(cards), back)
            if headline:
                draw_tag(image, MIDDLE, 68, headline, 38, _ROOM)
    return image


def _round(image: Image.Image, shown: Round, headline: Tag | None, ink: Colour, back: Back) -> None:
    plan = layout.plan_for(shown.seats)
    _print_rules(image, shown, plan, ink, has_headline=bool(headline))
    draw_shoe(image, back)
    is_in_corner = headline and plan.headline_y is None and shown.dealer
    if shown.chips and not is_in_corner:
        draw_house_chips(image)
    if shown.dealer:
        seats.draw_dealer(image, shown.dealer, plan, back)
    elif plan.headline_y:
        draw_spread(image, back, 2)
    for seat, room in zip(shown.seats, layout.arrange(shown.seats, plan), strict=True):
        seats.draw_seat(image, seat, room, plan, ink)
    if headline:
        _headline(image, headline, plan, shown.dealer)
    for number, line in enumerate(wrapped(shown.house_rules, 20, _ROOM - 80)):
        write(image, MIDDLE, 489 + 22 * number, *fitted((line,), 20, _ROOM - 80), ink)


def _headline(image: Image.Image, headline: Tag, plan: Plan, dealer: Hand | None) -> None:
    x, y = MIDDLE, plan.headline_y or plan.dealer.y + plan.dealer.height // 2
    size, room = plan.headline_size, _ROOM if plan.headline_y else _ROOM - 180
    if dealer and plan.headline_y is None:
        free = layout.fan(len(dealer.cards) + dealer.face_down, plan.dealer)[0].x
        x, size, room = free // 2, plan.text_size + 2, free - 24
    draw_tag(image, x, y, headline, size, room)


def _print_rules(
    image: Image.Image, shown: Round, plan: Plan, ink: Colour, *, has_headline: bool
) -> None:
    """Print the rules on two arcs, or on one where a headline or the cards need the space."""
    if plan.headline_y and not has_headline:
        write_arc(image, MIDDLE, plan.print_y + 10, *fitted((shown.payout,), 34, _ROOM - 100), ink)
        write_arc(image, MIDDLE, plan.print_y + 48, *fitted((shown.dealers_rule,), 24, _ROOM), ink)
    else:
        both = f"{shown.payout} · {shown.dealers_rule}", shown.payout
        write_arc(image, MIDDLE, plan.print_y, *fitted(both, 22, _ROOM), ink)


def _cards_to_count(image: Image.Image, cards: list[Card], back: Back) -> None:
    """Lay cards side by side in reading order, in two rows if there are more than four."""
    if not cards:
        draw_spread(image, back, 220)
        return
    per_row = len(cards) if len(cards) <= 4 else math.ceil(len(cards) / 2)
    height = 196 if per_row <= 4 else 152
    width, rows = card_width(height), math.ceil(len(cards) / per_row)
    step = min(width + 12, (_ROOM + 16 - width) // max(per_row - 1, 1))
    left, top = MIDDLE - (width + step * (per_row - 1)) // 2, 328 - rows * (height + 16) // 2
    for number, card in enumerate(cards):
        row, column = divmod(number, per_row)
        draw_card(image, card, Place(left + column * step, top + row * (height + 16), height))
