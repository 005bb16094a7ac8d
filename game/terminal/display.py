"""Print the table. Rich drops the colour when the output is not a terminal."""

import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from game import explain
from game.cards.card import Card
from game.money import CHIP, format_chips
from game.rules import Insurance, Rules
from game.strategy.coach import TOO_CLOSE, Advice
from game.view import GameView, HandView, Phase, SeatView


def say(*parts: str | Text, style: str | None = None) -> None:
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    console.print(Text.assemble(*parts), style=style)


def _card(card: Card) -> Text:
    has_suits = "utf" in (sys.stdout.encoding or "utf").lower()
    ink = "red" if card.is_red else "black"
    return Text(str(card) if has_suits else card.ascii, f"{ink} on bright_white")


def cards(held: Iterable[Card]) -> Text:
    return Text(" ").join(map(_card, held))


def show_rules(rules: Rules) -> None:
    """Leave out the bet limits, which change no odds."""
    say(", ".join(map(str, explain.summary(rules)[:-1])), style="bold")


def show_table(view: GameView) -> None:
    hole = Text(" ??", "blue") if view.face_down else ""
    say("\nDealer    ", cards(view.dealer.cards), hole, f"  ({view.dealer.score})")
    for seat in view.seats:
        for hand in seat.hands:
            result = _result(hand) if view.phase is Phase.FINISHED else ""
            details = f"  ({hand.score})  bet {format_chips(hand.bet)}"
            say(f"Player {seat.id}  ", cards(hand.cards), details, result)
        if seat.net is not None:
            _show_settlement(seat)


def _result(hand: HandView) -> Text:
    style = "green" if hand.winnings > 0 else "red" if hand.winnings else "yellow"
    amount = f" {format_chips(hand.winnings, signed=True)}" if hand.winnings else ""
    return Text(f"  {str(hand.outcome).capitalize()}{amount}", f"bold {style}")


def _show_settlement(seat: SeatView) -> None:
    if seat.insurance:
        say(f"          Insurance {format_chips(seat.insurance_won, signed=True)}")
    if seat.withheld:
        say(f"          {format_chips(seat.withheld)} not paid: that is the largest bankroll.")
    say(f"          Player {seat.id} has {format_chips(seat.money)} chips.")


def show_advice(advice: Advice, bet: int, rules: Rules) -> None:
    say(f"Best move: {advice.best} ({explain.meaning(advice.best, rules)}).", style="bold")
    side = ", for the side bet alone" * (Insurance.TAKE in advice.values)
    say(f"On average, on a bet of {in_chips(bet)}{side}:")
    for choice, value in advice.values.items():
        say(f"  {choice.capitalize():<13}{_worth(value, bet)}")
    for choice in list(advice.values)[1:]:
        if advice.cost(choice) < TOO_CLOSE:
            say(f"{advice.best.capitalize()} and {choice} are too close to matter.")


def in_chips(amount: int) -> str:
    return f"{format_chips(amount)} chip{'s' * (amount != CHIP)}"


def _worth(value: float, bet: int) -> str:
    chips = abs(value) * bet / CHIP
    # A small bet gets a third place, or moves that differ would read the same.
    places = 3 if bet < 10 * CHIP else 2 if chips < 10 else 1
    if not round(chips, places):
        return "breaks even"
    return f"{'wins' if value > 0 else 'loses'} {chips:,.{places}f} chips"
