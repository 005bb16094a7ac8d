"""One panel of the picture: a hand, a bet, an open seat or a tournament standing."""

from PIL import Image

from bot.casino.table.tournament import Standing
from bot.render import words
from bot.render.picture import sprites
from bot.render.picture.layout import NAME_HEIGHT, PADDING, STRIP_HEIGHT, Box, fan
from bot.render.picture.lettering import Colour, shorten, shrink_to_fit, width, write
from bot.render.picture.sprites import GOLD, GREEN, INK, MIST, RED, SLATE, WHITE, plate, stamp
from bot.text.language import Language
from game import Card, Outcome
from game.view import HandView, SeatView
from game.words import Chips, phrase, plural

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
    badge = plate(max(width(text, size) + 12, size * 7 // 4), size + 8, size // 3, fill)
    stamp(image, badge, right - badge.width, y - badge.height // 2)
    write(image, right - badge.width // 2, y, text, size, ink)
    return badge.width


def draw_hand(
    say: Language,
    image: Image.Image,
    box: Box,
    name: str,
    seat: SeatView,
    number: int,
    deciding: bool,
) -> None:
    hand = seat.hands[number]
    if deciding:
        stamp(image, plate(box.width, box.height, 16, None, GOLD), box.x, box.y)
    y = box.y + NAME_HEIGHT // 2 + 1
    roomy = box.width > 200  # a narrow panel keeps its space for the name
    both_ways = roomy and hand.to_act and hand.soft and hand.total < 21
    badge = draw_total(image, hand, box.x + box.width - PADDING, y, _TEXT, both_ways)
    room = box.cards.width - badge - 4
    mark, which = "▶ " * (deciding and roomy), f" {number + 1}" * (len(seat.hands) > 1)
    label = mark + shorten(name, _TEXT, room - width(mark + which, _TEXT)) + which
    write(image, box.x + PADDING, y, label, _TEXT, GOLD if deciding else WHITE, align=0)
    draw_cards(image, hand.cards, box.cards)
    if hand.outcome:
        _draw_result(say, image, box, hand, hand.outcome)
    else:
        stake = say.short_chips(hand.bet)
        if seat.insurance and number == 0:
            stake = say("{bet} + ins.", bet=stake)
        _draw_stake(image, box, hand.bet, stake)


def _strip_y(box: Box) -> int:
    return box.y + box.height - STRIP_HEIGHT // 2 - 1


def _draw_stake(image: Image.Image, box: Box, amount: int, text: str) -> None:
    size = shrink_to_fit(text, _TEXT, box.cards.width - 38)
    left = box.middle - (width(text, size) + 38) // 2
    stamp(image, sprites.chip_for(amount, 32), left, _strip_y(box) - 16)
    write(image, left + 38, _strip_y(box), text, size, WHITE, align=0)


def _draw_result(
    say: Language, image: Image.Image, box: Box, hand: HandView, outcome: Outcome
) -> None:
    fill: Colour = (
        RED if hand.winnings < 0 or hand.total > 21 else GREEN if hand.winnings else SLATE
    )
    amount = say.short_chips(hand.winnings, signed=True) if hand.winnings else ""
    room = box.cards.width - 8
    longest_first = {
        Outcome.BLACKJACK: [phrase("Blackjack"), words.OUTCOMES[outcome]],
        Outcome.SURRENDER: [words.OUTCOMES[outcome], phrase("Surr.")],
    }.get(outcome, [words.OUTCOMES[outcome]])
    choices = (f"{say(word)} {amount}".strip() for word in longest_first)
    text = next((text for text in choices if width(text, _TEXT - 4) <= room), amount)
    fill = GOLD if outcome is Outcome.BLACKJACK else fill
    stamp(image, plate(box.cards.width, 34, 10, fill), box.cards.x, _strip_y(box) - 17)
    ink = INK if hand.winnings > 0 else WHITE
    write(image, box.middle, _strip_y(box), text, shrink_to_fit(text, _TEXT, room), ink)


def _chips(say: Language, amount: int) -> str:
    return say(
        plural("{amount} chip", "{amount} chips", Chips(amount), amount=say.short_chips(amount))
    )


def _draw_captions(image: Image.Image, box: Box, name: str, caption: str) -> None:
    room = box.cards.width
    write(image, box.middle, box.y + NAME_HEIGHT // 2 + 1, shorten(name, _TEXT, room), _TEXT, WHITE)
    write(image, box.middle, _strip_y(box), caption, shrink_to_fit(caption, 22, room), MIST)


def draw_waiting(
    say: Language, image: Image.Image, box: Box, name: str, seat: SeatView | None
) -> None:
    """Draw a seat that has no cards, or with None an open one."""
    _draw_captions(image, box, name, _chips(say, seat.money) if seat else "")
    room = box.cards
    size = room.height - 12
    x, y = box.middle - size // 2, room.y + 6
    if not seat or not seat.bet:
        stamp(image, sprites.betting_spot(size), x, y)
        write(image, box.middle, y + size // 2, "♠", size // 2, _FADED_GOLD)
        return
    for lift in (6, 0, -6):
        stamp(image, sprites.chip_for(seat.bet, size), x, y + lift)
    text = say.short_chips(seat.bet)
    write(image, box.middle, y - 6 + size // 2, text, shrink_to_fit(text, 30, size * 3 // 5), WHITE)


def draw_standing(
    say: Language, image: Image.Image, box: Box, name: str, standing: Standing
) -> None:
    _draw_captions(image, box, name, _chips(say, standing.money))
    medal = None if standing.out_in_round else _MEDALS.get(standing.place)
    stamp(image, plate(92, 92, 46, medal or SLATE, WHITE), box.middle - 46, box.cards.y + 10)
    write(image, box.middle, box.cards.y + 56, str(standing.place), 56, INK if medal else WHITE)
