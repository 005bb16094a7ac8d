"""The felts and card backs in the shop."""

from enum import StrEnum
from typing import NamedTuple

from bot.features.profile import badges
from bot.features.profile.badges import Badge
from game import CHIP
from game.words import Phrase, phrase


class Slot(StrEnum):
    FELT = "felt"
    BACK = "back"


class Item(NamedTuple):
    """One with no price and no badge is everybody's."""

    number: int  # stored, and in buttons, so it never changes
    slot: Slot
    art: str  # its name among the picture's looks
    name: Phrase
    price: int = 0
    badge: Badge | None = None  # which alone earns it


_ITEMS = (
    Item(0, Slot.FELT, "emerald", phrase("Emerald felt")),
    Item(1, Slot.FELT, "ocean", phrase("Ocean felt"), 1_000 * CHIP),
    Item(2, Slot.FELT, "burgundy", phrase("Burgundy felt"), 2_000 * CHIP),
    Item(3, Slot.FELT, "slate", phrase("Slate felt"), 4_000 * CHIP),
    Item(4, Slot.FELT, "violet", phrase("Violet felt"), 8_000 * CHIP),
    Item(5, Slot.FELT, "midnight", phrase("Midnight felt"), badge=badges.BY_THE_BOOK),
    Item(6, Slot.FELT, "royal", phrase("Royal felt"), badge=badges.SEASON_WINNER),
    Item(100, Slot.BACK, "navy", phrase("Navy cards")),
    Item(101, Slot.BACK, "crimson", phrase("Crimson cards"), 600 * CHIP),
    Item(102, Slot.BACK, "forest", phrase("Forest cards"), 1_500 * CHIP),
    Item(103, Slot.BACK, "waves", phrase("Wave cards"), 3_000 * CHIP),
    Item(104, Slot.BACK, "sunset", phrase("Sunset cards"), 6_000 * CHIP),
    Item(105, Slot.BACK, "starlight", phrase("Starlight cards"), badge=badges.FLAWLESS),
    Item(106, Slot.BACK, "gilded", phrase("Gilded cards"), badge=badges.EVENT_WINNER),
)
ITEMS = {item.number: item for item in _ITEMS}


def named(slot: Slot, art: str) -> Item:
    """Any unknown name is the default, as it is in the picture."""
    shelf = [item for item in _ITEMS if item.slot is slot]
    return next((item for item in shelf if item.art == art), shelf[0])
