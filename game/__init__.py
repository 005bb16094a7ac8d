"""Blackjack itself: no clock, no database, no Discord. Only the names in `__all__` are public."""

from game.blackjack import Blackjack
from game.cards.card import Card, Rank, Suit
from game.cards.containers import ArrayCardContainer, CardContainer, ListCardContainer
from game.cards.deck import Deck
from game.cards.hand import Hand, Outcome
from game.cards.linked_list import List, ListIterator, ListNode
from game.cards.shoe import Shoe
from game.dealer import Dealer
from game.errors import (
    BetError,
    BlackjackError,
    IllegalMoveError,
    NewerStateError,
    SeatError,
    SnapshotError,
)
from game.money import CHIP
from game.player import Player
from game.rules import CLASSIC, EUROPEAN, VEGAS, Move, Rules
from game.saving import restore_game, save_game
from game.strategy.coach import Advice, advise, imagine
from game.strategy.counting import Count
from game.strategy.house_edge import edge
from game.strategy.simulator import simulate
from game.view import Phase, Position

__all__ = [
    "CHIP",
    "CLASSIC",
    "EUROPEAN",
    "VEGAS",
    "Advice",
    "ArrayCardContainer",
    "BetError",
    "Blackjack",
    "BlackjackError",
    "Card",
    "CardContainer",
    "Count",
    "Dealer",
    "Deck",
    "Hand",
    "IllegalMoveError",
    "List",
    "ListCardContainer",
    "ListIterator",
    "ListNode",
    "Move",
    "NewerStateError",
    "Outcome",
    "Phase",
    "Player",
    "Position",
    "Rank",
    "Rules",
    "SeatError",
    "Shoe",
    "SnapshotError",
    "Suit",
    "advise",
    "edge",
    "imagine",
    "restore_game",
    "save_game",
    "simulate",
]
