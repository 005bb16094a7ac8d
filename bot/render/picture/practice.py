"""Sketch cards that belong to no table: the trainer's questions, and a preview of a look."""

from collections.abc import Iterable
from dataclasses import replace

from bot.render.picture import hands
from bot.render.picture.sketch import (
    USUAL_LOOK,
    CardsToCount,
    Look,
    Name,
    Player,
    Round,
    Seat,
    Sketch,
    Tag,
)
from bot.render.picture.sprites import INK
from bot.text.language import Language
from game import Card, Hand, Rules
from game.cards.card import pack
from game.view import HandView


def sketch_hand(
    say: Language,
    rules: Rules,
    cards: Iterable[Card],
    upcard: Card,
    *,
    name: Name = (),
    avatar: bytes | None = None,
    caption: str = "",
    look: Look = USUAL_LOOK,
) -> Sketch:
    """Show one hand to act against a dealer's card, under a caption of a few words."""
    held = replace(HandView.of(Hand(list(cards)), rules), to_act=True)
    dealer = hands.dealers_hand(say, HandView.of(Hand([upcard]), rules), face_down=rules.hole_card)
    player = Player((*name, say("You")), avatar)
    seat = Seat(player, (hands.players_hand(say, held, chips=False),))
    shown = Round(dealer, (seat,), *hands.printed_rules(say, rules), chips=False)
    return Sketch(shown, _headline(caption), look)


def sketch_count(cards: Iterable[Card], *, caption: str = "", look: Look = USUAL_LOOK) -> Sketch:
    """Show up to twelve cards to count, or with none a deck face down."""
    return Sketch(CardsToCount(pack(cards)), _headline(caption), look)


def _headline(caption: str) -> Tag | None:
    return Tag((caption,), INK) if caption else None
