"""Decide what a table's picture shows. No font is used here, so the event loop may do it."""

from collections.abc import Mapping
from types import MappingProxyType

from bot.casino.table.scene import Scene
from bot.casino.table.scene import Seat as SceneSeat
from bot.casino.table.status import Closed, Wait
from bot.render.closing_text import winners
from bot.render.picture import hands
from bot.render.picture.sketch import (
    NAME_HERE,
    USUAL_LOOK,
    Look,
    Placing,
    Player,
    Round,
    Seat,
    Sketch,
    Stake,
    Standings,
    Tag,
    Wordings,
)
from bot.render.picture.sprites import BRONZE, GOLD, INK, SILVER
from bot.text.language import ENGLISH, Language
from game import Phase
from game.house_rules import summaries
from game.words import Chips, plural

_MEDALS = {1: GOLD, 2: SILVER, 3: BRONZE}
_Players = dict[int, Player]


def sketch_table(
    scene: Scene,
    closed: Closed | None,
    say: Language = ENGLISH,
    avatars: Mapping[int, bytes] = MappingProxyType({}),
    *,
    look: Look = USUAL_LOOK,
    chips: bool = True,
) -> Sketch:
    """Sketch a scene. `avatars` are PNGs by user id. Without `chips`, no amount is shown."""
    players = {
        user_id: Player((*names, say("Player {number}", number=number)), avatars.get(user_id))
        for number, (user_id, names) in enumerate(sorted(scene.names.items()), 1)
    }
    if scene.contested and scene.standings:
        return _standings(say, scene, closed, players, look)

    game, news = scene.game, _news(say, scene, closed)
    seats = [_seat(say, seat, players[seat.id], chips=chips) for seat in scene.seats]
    headline = Tag((news,), INK) if news else None
    if len(seats) == 1 and not closed and _is_settled(scene.seats[0]):
        seats[0], headline = _lone_result(say, scene.seats[0], seats[0], chips=chips)

    dealer, house_rules = None, []
    if game.dealer.cards:
        dealer = hands.dealers_hand(say, game.dealer, face_down=game.face_down)
    elif not seats and not closed and game.rules.seats > 1:  # a lone circle lies where they go
        house_rules = [say(rule) for rule in summaries(game.rules)[1:]]
    open_seats = (1 if dealer else min(game.rules.seats, 3)) - len(seats)
    for number in range(open_seats):  # on either side, so that a first bet lies in the middle
        empty = Seat(None, invitation="" if closed else say("Open seat"))
        seats.insert(0 if number % 2 else len(seats), empty)
    printed = hands.printed_rules(say, game.rules)
    return Sketch(Round(dealer, tuple(seats), *printed, tuple(house_rules), chips), headline, look)


def _news(say: Language, scene: Scene, closed: Closed | None) -> str:
    """Say what the cards do not. While hands are being played, that is nothing."""
    if closed:
        return say("Table closed")
    if scene.game.phase is Phase.INSURANCE:
        return say("Insurance?")
    if scene.game.phase.in_round or not all(map(_is_settled, _dealt_in(scene))):
        return ""
    if scene.waiting_for is Wait.BETS:
        return say("Last call for bets")
    return "" if scene.game.dealer.cards else say("Place your bets")


def _dealt_in(scene: Scene) -> list[SceneSeat]:
    return [seat for seat in scene.seats if seat.round.hands]


def _is_settled(seat: SceneSeat) -> bool:
    view = seat.round
    return view.net is not None and bool(view.hands) and all(hand.outcome for hand in view.hands)


def _seat(say: Language, seat: SceneSeat, player: Player, *, chips: bool) -> Seat:
    view = seat.round
    held = [hands.players_hand(say, hand, chips=chips) for hand in view.hands]
    if not chips:
        return Seat(player, tuple(held), seat.deciding)
    if view.insurance and len(held) == 1 and _is_settled(seat):
        held[0] = held[0]._replace(result=hands.net_result(say, view.net or 0))

    next_bet, amount = None, say.short_chips(seat.next_bet)
    if seat.next_bet:
        next_bet = Stake((seat.next_bet,), say("Next {amount}", amount=amount) if held else amount)
    note = _note(say, seat)
    if next_bet and any(hand.stake for hand in held):  # its place on the felt is taken
        note, next_bet = next_bet.text, None
    money = say.short_chips(view.money)
    caption = (f"{money} · {note}", note) if note else (money,)
    return Seat(player._replace(caption=caption), tuple(held), seat.deciding, next_bet)


def _note(say: Language, seat: SceneSeat) -> str:
    view = seat.round
    if view.insurance:
        won = view.insurance_won
        amount = say.short_chips(won or view.insurance, signed=bool(won))
        return say("insurance {amount}", amount=amount)
    return say("timed out") if seat.timed_out else ""


def _lone_result(
    say: Language, seat: SceneSeat, shown: Seat, *, chips: bool
) -> tuple[Seat, Tag | None]:
    """Make the only player's result the headline."""
    if len(shown.hands) > 1:
        return shown, hands.net_result(say, seat.round.net or 0) if chips else None
    (hand,) = shown.hands
    stake = hands.returned(say, seat.round) if chips else None
    return shown._replace(
        hands=(hand._replace(result=None, stake=stake, lit=seat.round.hands[0].blackjack),)
    ), hand.result


def _standings(
    say: Language, scene: Scene, closed: Closed | None, players: _Players, look: Look
) -> Sketch:
    first = winners(closed, scene)
    placings = tuple(
        Placing(
            players[each.user_id]._replace(caption=_chips(say, each.money)),
            each.place,
            _MEDALS.get(each.place) if first and not each.out_in_round else None,
        )
        for each in scene.standings
    )
    if len(first) != 1:
        return Sketch(Standings(placings, ()), Tag((say("Final standings"),), INK), look)
    headline = Tag((say("{name} wins!", name=NAME_HERE),), GOLD)
    return Sketch(Standings(placings, players[first[0]].name), headline, look)


def _chips(say: Language, amount: int) -> Wordings:
    short = say.short_chips(amount)
    return say(plural("{amount} chip", "{amount} chips", Chips(amount), amount=short)), short
