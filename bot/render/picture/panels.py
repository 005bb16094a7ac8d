"""One panel of the picture: a hand, a bet, an open seat or a tournament standing."""

from PIL import Image

from bot.casino.table.scene import Seat
from bot.casino.table.tournament import Standing
from bot.render import words
from bot.render.picture import sprites
from bot.render.picture.layout import PADDING, Box, fan
from bot.render.picture.lettering import Colour, fit_name, shrink_to_fit, width, write
from bot.render.picture.sprites import GOLD, GREEN, INK, MIST, RED, SLATE, WHITE, plate, stamp
from bot.text.language import Language
from game import Card, Outcome
from game.view import HandView
from game.words import Chips, plural

_TEXT = 24
_FADED_GOLD: Colour = (132, 138, 70)
_MEDALS = {1: GOLD, 2: (206, 214, 222), 3: (214, 150, 96)}


def draw_cards(image: Image.Image, cards: tuple[Card | None, ...], room: Box) -> None:
    for face, (x, y, height) in zip(cards, fan(len(cards), room), strict=True):
        stamp(image, sprites.card(face, height), x - sprites.SHADOW, y - sprites.SHADOW)


def draw_total(
    image: Image.Image, hand: HandView, right: int, y: int, size: int, both_ways: bool = False
) -> int:
    """Draw the total as a badge that ends at `right`, and return its width."""
    text = f"{hand.total - 10}/{hand.total}" if both_ways else str(hand.total)
    fill, ink = (RED, WHITE) if hand.total > 21 else (GOLD if hand.blackjack else WHITE, INK)
    badge = plate(max(width(text, size) + 10, size * 8 // 5), size + 6, size // 3, fill)
    stamp(image, badge, right - badge.width, y - badge.height // 2)
    write(image, right - badge.width // 2, y, text, size, ink)
    return badge.width


def draw_hand(
    say: Language, image: Image.Image, box: Box, name: str, seat: Seat, number: int
) -> None:
    view = seat.round
    hand, is_last = view.hands[number], number == len(view.hands) - 1
    deciding = hand.to_act or view.insurance is None
    if deciding:
        for x, y, edge in sprites.outline(box.width, box.height):
            stamp(image, edge, box.x + x, box.y + y)
    roomy = box.width > 200  # a narrow panel keeps its space for the name
    both_ways = roomy and hand.to_act and hand.soft and hand.total < 21
    size = _TEXT if box.is_tall else 22
    badge = draw_total(image, hand, box.x + box.width - PADDING, box.name_y, size, both_ways)
    mark, which = "▶ " * (deciding and roomy), f" {number + 1}" * (len(view.hands) > 1)
    label, size = fit_name(name, size, box.cards.width - badge - 4 - width(mark + which, size))
    ink = GOLD if deciding else WHITE
    write(image, box.x + PADDING, box.name_y, mark + label + which, size, ink, align=0)
    draw_cards(image, hand.cards, box.cards)

    strip, next_bet = box.cards, seat.next_bet * is_last
    if next_bet and not box.is_tall:  # with no last line, it shares the result's
        strip = strip._replace(width=strip.width // 2)
        beside = strip._replace(x=strip.x + strip.width + 2)
        _draw_stake(image, beside, box.strip_y, next_bet, say.short_chips(next_bet))
    if not hand.outcome:
        _draw_stake(image, strip, box.strip_y, hand.bet, say.short_chips(hand.bet))
    elif view.insurance and view.net is not None and len(view.hands) == 1:
        net = say.short_chips(view.net, signed=True)
        choices = [say("Net {amount}", amount=net), net] if view.net else [say("Broke even"), net]
        _draw_banner(image, strip, box.strip_y, choices, _colour_of(view.net))
    else:
        _draw_result(say, image, strip, box.strip_y, hand, hand.outcome)
    if box.is_tall and is_last:
        _draw_foot(say, image, box, seat)


def _draw_foot(say: Language, image: Image.Image, box: Box, seat: Seat) -> None:
    view = seat.round
    if seat.next_bet:
        text = say("Next {amount}", amount=say.short_chips(seat.next_bet))
        _draw_stake(image, box.cards, box.foot_y, seat.next_bet, text)
        return
    text = _chips(say, view.money)
    if view.insurance:
        amount = say.short_chips(
            view.insurance_won or view.insurance, signed=bool(view.insurance_won)
        )
        text = say("insurance {amount}", amount=amount)
    elif seat.timed_out:
        text = say("timed out")
    write(image, box.middle, box.foot_y, text, shrink_to_fit(text, 22, box.cards.width), MIST)


def _draw_stake(image: Image.Image, room: Box, y: int, amount: int, text: str) -> None:
    size = shrink_to_fit(text, _TEXT, room.width - 30)
    left = room.middle - (width(text, size) + 30) // 2
    stamp(image, sprites.chip_for(amount, 26), left, y - 13)
    write(image, left + 29, y, text, size, WHITE, align=0)


def _colour_of(winnings: int) -> Colour:
    return RED if winnings < 0 else GREEN if winnings else SLATE


def _draw_result(
    say: Language, image: Image.Image, room: Box, y: int, hand: HandView, outcome: Outcome
) -> None:
    amount = say.short_chips(hand.winnings, signed=True) if hand.winnings else ""
    longest_first = [say(words.OUTCOMES[outcome])]
    if outcome is Outcome.BLACKJACK:
        longest_first.insert(0, say("Blackjack"))
    choices = [f"{word} {amount}".strip() for word in longest_first] + [amount] * bool(amount)
    special = {Outcome.BLACKJACK: GOLD, Outcome.BUST: RED}
    _draw_banner(image, room, y, choices, special.get(outcome, _colour_of(hand.winnings)))


def _draw_banner(image: Image.Image, room: Box, y: int, choices: list[str], fill: Colour) -> None:
    """Write the first of the choices that fits."""
    space = room.width - 8
    text = next((text for text in choices if width(text, _TEXT - 4) <= space), choices[-1])
    stamp(image, plate(room.width, 28, 9, fill), room.x, y - 14)
    ink = INK if fill in (GOLD, GREEN) else WHITE
    write(image, room.middle, y, text, shrink_to_fit(text, _TEXT, space), ink)


def _chips(say: Language, amount: int) -> str:
    short = say.short_chips(amount)
    return say(plural("{amount} chip", "{amount} chips", Chips(amount), amount=short))


def _draw_captions(image: Image.Image, box: Box, name: str, caption: str) -> Box:
    """Return the square between them."""
    room, y = box.cards.width, box.foot_y if box.is_tall else box.strip_y
    label, size = fit_name(name, _TEXT, room)
    write(image, box.middle, box.name_y, label, size, WHITE)
    write(image, box.middle, y, caption, shrink_to_fit(caption, 22, room), MIST)
    side = 124 if box.is_tall else 56
    return Box(box.middle - side // 2, (box.name_y + y - side) // 2, side, side)


def draw_waiting(say: Language, image: Image.Image, box: Box, name: str, seat: Seat | None) -> None:
    """Draw a seat that has no cards, or with None an open one."""
    x, y, side, _ = _draw_captions(image, box, name, _chips(say, seat.round.money) if seat else "")
    if not seat or not seat.next_bet:
        stamp(image, sprites.betting_spot(side), x, y)
        write(image, box.middle, y + side // 2, "♠", side // 2, _FADED_GOLD)
        return
    text = say.short_chips(seat.next_bet)
    if not box.is_tall:
        _draw_stake(image, box.cards, y + side // 2, seat.next_bet, text)
        return
    for lift in (6, 0, -6):
        stamp(image, sprites.chip_for(seat.next_bet, side), x, y + lift)
    write(image, box.middle, y - 6 + side // 2, text, shrink_to_fit(text, 36, side * 3 // 5), WHITE)


def draw_standing(
    say: Language, image: Image.Image, box: Box, name: str, standing: Standing, *, medals: bool
) -> None:
    x, y, side, _ = _draw_captions(image, box, name, _chips(say, standing.money))
    medal = _MEDALS.get(standing.place) if medals and not standing.out_in_round else None
    stamp(image, plate(side, side, side // 2, medal or SLATE, WHITE), x, y)
    ink = INK if medal else WHITE
    write(image, box.middle, y + side // 2, str(standing.place), side * 3 // 5, ink)
