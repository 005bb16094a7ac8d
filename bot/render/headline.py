"""A table's first line, which answers one question, and the colour of the edge beside it."""

from typing import NamedTuple

from bot.casino.place import Venue
from bot.casino.table.scene import Scene, Seat
from bot.casino.table.status import Closed
from bot.render import wording
from bot.render.closing_text import reason
from bot.render.layout import Edge
from game import Outcome, Phase
from game.words import Chips, Phrase, phrase, plural


class Headline(NamedTuple):
    words: Phrase
    edge: Edge


def headline(scene: Scene, closed: Closed | None) -> Headline:
    settled = [seat for seat in scene.seats if seat.round.hands and seat.round.net is not None]
    if closed and not (scene.solo and settled):
        return Headline(scene.headline or reason(closed, scene), Edge.GREY)
    if scene.game.phase.in_round or not settled:
        return Headline(scene.headline or _turn(scene), Edge.BLUE)
    return Headline(scene.headline or _result(scene, settled), _edge(settled))


def _name(scene: Scene, seat: Seat) -> str:
    return wording.name(scene.names[seat.id][0], seat.id)


def _turn(scene: Scene) -> Phrase:
    deciding = [seat for seat in scene.seats if seat.deciding]
    if scene.dealer_is_drawing:
        return phrase("The dealer draws…")
    if scene.game.phase is Phase.INSURANCE:
        return phrase("Insurance?")
    if not deciding:
        return phrase("Blackjack")
    if scene.venue is Venue.PRIVATE_ANSWER:
        return phrase("Your move")
    if len(deciding) > 1:
        return phrase("Play your hands")
    return phrase("{player} to play", player=_name(scene, deciding[0]))


def _net(seat: Seat) -> int:
    return seat.round.net or 0


def _outcome(seat: Seat) -> Outcome | None:
    """How their round went, where one hand tells all of it."""
    first, *others = seat.round.hands
    return None if others or seat.round.insurance else first.outcome


def _edge(settled: list[Seat]) -> Edge:
    if any(_outcome(seat) is Outcome.BLACKJACK for seat in settled):
        return Edge.GOLD
    if any(_net(seat) > 0 for seat in settled):
        return Edge.GREEN
    return Edge.RED if any(map(_net, settled)) else Edge.GREY


def _result(scene: Scene, settled: list[Seat]) -> Phrase:
    winners = [seat for seat in settled if _net(seat) > 0]
    if scene.venue is Venue.PRIVATE_ANSWER:
        return _yours(settled[0])
    if len(winners) == 1 or len(settled) == 1:
        seat = (winners or settled)[0]
        return _theirs(seat, _name(scene, seat))
    if len(winners) == len(settled):
        return phrase("Everyone wins")
    if len(winners) == 2:
        first, second = (_name(scene, seat) for seat in winners)
        return phrase("{first} and {second} win", first=first, second=second)
    if winners:
        return plural("{count} player wins", "{count} players win", len(winners))
    return phrase("The dealer wins") if all(map(_net, settled)) else phrase("Nobody wins")


def _yours(seat: Seat) -> Phrase:
    amount = Chips(abs(_net(seat)))
    match _outcome(seat):
        case Outcome.BLACKJACK:
            return phrase("Blackjack! You win {amount}", amount=amount)
        case Outcome.BUST:
            return phrase("Bust. You lose {amount}", amount=amount)
        case Outcome.PUSH:
            return phrase("Push. You keep your bet")
    if _net(seat) > 0:
        return phrase("You win {amount}", amount=amount)
    return phrase("You lose {amount}", amount=amount) if _net(seat) else phrase("You break even")


def _theirs(seat: Seat, name: str) -> Phrase:
    amount = Chips(abs(_net(seat)))
    if _outcome(seat) is Outcome.BLACKJACK:
        return phrase("Blackjack! {player} wins {amount}", player=name, amount=amount)
    if _net(seat) > 0:
        return phrase("{player} wins {amount}", player=name, amount=amount)
    if _net(seat):
        return phrase("{player} loses {amount}", player=name, amount=amount)
    return phrase("{player} breaks even", player=name)
