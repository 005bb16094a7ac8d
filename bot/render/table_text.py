"""The table in words. This alone is enough to play by."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from bot.casino.table.frame import Frame, Scene
from bot.casino.table.table import Closed, Wait
from bot.render import words
from game import Phase, explain
from game.money import MAX_MONEY, format_chips
from game.view import GameView, SeatView

MAX_CHARACTERS = 4_000
_AGAIN = "`/blackjack start` opens a new one."
_CLOSED = {
    Closed.ENDED: "This table was ended.",
    Closed.IDLE: "This table closed because nobody was playing.",
    Closed.TOURNAMENT_OVER: "The tournament is over.",
    Closed.GONE: "This table has closed.",
    Closed.SET_ASIDE: "This table could not be read, so it was closed and every stake returned.",
}


class Chips(Protocol):
    def __call__(self, amount: int, *, signed: bool = False) -> str: ...


class TableText(NamedTuple):
    title: str
    body: str
    footer: str


def table_text(frame: Frame) -> TableText:
    scene = frame.scene
    if scene is None:
        return TableText("### Blackjack", _CLOSED[frame.closed or Closed.GONE], f"-# {_AGAIN}")
    text = TableText(_title(scene), _body(frame, scene, format_chips), _footer(frame, scene))
    if sum(map(len, text)) > MAX_CHARACTERS:  # dozens of hands with enormous bets
        text = text._replace(body=_body(frame, scene, words.short_chips), footer=_shoe(scene))
    return text


def round_label(scene: Scene) -> str:
    number = scene.game.rounds_dealt + (scene.game.phase is Phase.BETTING)
    return f"Round {number}" + (f" of {scene.rounds}" if scene.rounds else "")


def _title(scene: Scene) -> str:
    return f"### Blackjack{' tournament' * bool(scene.rounds)} · {round_label(scene)}"


def _body(frame: Frame, scene: Scene, chips: Chips) -> str:
    lines = [_dealer_line(scene.game, closed=bool(frame.closed))]
    for seat in scene.game.seats:
        lines += _seat_lines(seat, scene.game, chips, closed=bool(frame.closed))
    if any(seat.withheld for seat in scene.game.seats):
        lines.append(f"-# Winnings stop at the largest bankroll, {format_chips(MAX_MONEY)}.")
    status = _closing(frame.closed, scene, chips) if frame.closed else _status(frame, scene)
    return "\n".join([*lines, "", status])


def _dealer_line(game: GameView, *, closed: bool) -> str:
    dealer = game.dealer
    if not dealer.cards:
        return "Dealer · " + ("gone home" if closed else "waiting for bets")
    line = f"Dealer {words.cards(dealer.cards, hole=game.phase.in_round)} **{dealer.score}**"
    return line + " · Bust" * (dealer.total > 21)


def _seat_lines(seat: SeatView, game: GameView, chips: Chips, *, closed: bool) -> Iterator[str]:
    if not seat.hands:
        waiting = "in for the next round" if game.phase.in_round else "no bet yet"
        bet = f"bet {chips(seat.bet)}" if seat.bet else waiting
        yield f"<@{seat.id}> · {bet} · bankroll {chips(seat.money)}"
    for number, hand in enumerate(seat.hands, 1):
        parts = [f"{'▶ ' * hand.to_act}<@{seat.id}> {words.cards(hand.cards)} **{hand.score}**"]
        parts.append(f"bet {chips(hand.bet)}")
        if hand.outcome:
            won = f" {chips(hand.winnings, signed=True)}" if hand.winnings else ""
            parts.append(f"**{words.outcome(hand)}{won}**")
        if number == len(seat.hands):
            parts += _seat_notes(seat, game, chips, closed)
        yield " · ".join(parts)


def _seat_notes(seat: SeatView, game: GameView, chips: Chips, closed: bool) -> Iterator[str]:
    if seat.insurance and game.phase is Phase.INSURANCE:
        yield f"insurance {chips(seat.insurance)}"
    elif seat.insurance:
        yield f"insurance {chips(seat.insurance_won, signed=True)}"
    if seat.withheld:
        yield f"{chips(seat.withheld)} not paid"
    if seat.net is not None:
        yield f"bankroll {chips(seat.money)}"
    if seat.leaving and not closed:
        yield "left"


def _status(frame: Frame, scene: Scene) -> str:
    game, countdown = scene.game, f"<t:{-(-(frame.deadline_ms or 0) // 1000)}:R>"
    if game.turn:
        return f"Your move, <@{game.turn}>. The hand stays by itself {countdown}."
    if game.phase is Phase.INSURANCE:
        undecided = words.mentions(seat.id for seat in game.seats if seat.insurance is None)
        return f"Insurance, {undecided}? It costs half your bet and pays 2:1. Declined {countdown}."
    if scene.waiting_for is Wait.BETS:
        all_in = all(seat.bet for seat in game.seats)
        return f"Cards are dealt {countdown}" + (", or on **Deal**." if all_in else ".")
    if not game.rounds_dealt:
        return "**Place a bet to take a seat.**"
    broke = [s.id for s in game.seats if s.leaving and s.money < game.rules.min_bet]
    if broke and not scene.rounds:
        return f"**Place your bets.** No chips, {words.mentions(broke)}? Try `/blackjack daily`."
    return "**Place your bets.**"


def winners(closed: Closed | None, scene: Scene) -> list[int]:
    """Only a tournament of several players that ran its course has any."""
    if closed is not Closed.TOURNAMENT_OVER or not scene.contested:
        return []
    return [row.user_id for row in scene.standings if row.place == 1 and not row.out_in_round]


def _closing(closed: Closed, scene: Scene, chips: Chips) -> str:
    lines = [f"**{_CLOSED[closed]}**"]
    if first := winners(closed, scene):
        lines[0] += f" 🏆 {words.mentions(first)} {'wins' if len(first) == 1 else 'tie'}!"
    elif scene.contested:
        lines[0] += " Nobody wins."
    for row in scene.standings:
        out = f" · out in round {row.out_in_round}" if row.out_in_round else ""
        lines.append(f"**#{row.place}** <@{row.user_id}> · {chips(row.money)} chips{out}")
    return "\n".join(lines)


def _shoe(scene: Scene) -> str:
    game = scene.game
    cards = f"{game.cards_left} cards left in the {scene.container} shoe"
    shuffles = words.count(game.shuffles, "shuffle")
    if game.shuffle_due:
        return f"-# {cards} · {shuffles} · shuffling at the deal, commitment `{game.commitment}`"
    return f"-# {cards} · {shuffles} · commitment `{game.commitment[:16]}…`"


def _footer(frame: Frame, scene: Scene) -> str:
    game, options = scene.game, scene.options
    if frame.closed:
        return f"-# {_AGAIN}" + " `/blackjack verify` proves the shuffle." * bool(game.shuffles)
    rules = explain.summary(game.rules) + " · shuffled every round" * game.rules.shuffle_every_round
    lines = [f"-# {rules}", _shoe(scene)]
    if not game.phase.in_round:
        money = format_chips(options.money)
        opening = (
            f"Everyone in before the first deal gets {money} chips, for this table alone"
            if scene.rounds
            else f"New players get {money} chips, once; your bankroll carries over"
        )
        taken = sum(not seat.leaving for seat in game.seats)
        lines.append(
            f"-# {opening} · {taken} of {words.count(game.rules.seats, 'seat')} taken · "
            f"closes after {words.duration(options.idle_s)} idle"
        )
    return "\n".join(lines)


def alt_text(scene: Scene) -> str:
    """Describe the picture by seat, since names may be anything."""
    game = scene.game
    parts = [f"Blackjack table, {round_label(scene).lower()}."]
    if game.dealer.cards:
        parts.append(f"Dealer {'shows' if game.phase.in_round else 'has'} {game.dealer.score}.")
    for number, seat in enumerate(game.seats, 1):
        hands = [
            f"{hand.score}{', to act' * hand.to_act}"
            + (f", {words.outcome(hand).lower()}" if hand.outcome else "")
            for hand in seat.hands
        ]
        bet = f"bets {words.short_chips(seat.bet)}" if seat.bet else "no bet"
        parts.append(f"Seat {number}: {'; '.join(hands) or bet}.")
    return " ".join(parts)[:1024]
