"""Decide what a table's picture shows. No font is used here, so the event loop may do it."""

from collections.abc import Iterator

from bot.casino.table.scene import Scene, Seat
from bot.casino.table.status import Closed, Wait
from bot.render import wording
from bot.render.closing_text import winners
from bot.render.picture.sketch import (
    NAME_HERE,
    Banner,
    Colour,
    DealersHand,
    EmptySeat,
    Headline,
    HeldHand,
    HouseRules,
    Name,
    Panel,
    Placing,
    Sketch,
    Stake,
    Total,
)
from bot.render.picture.sprites import GOLD, GREEN, RED, SLATE, WHITE
from bot.text.language import ENGLISH, Language
from game import Outcome, Phase, explain
from game.cards.card import pack
from game.house_rules import summaries
from game.view import GameView, HandView
from game.words import Chips, plural

_MEDALS = {1: GOLD, 2: (206, 214, 222), 3: (214, 150, 96)}
_Names = dict[int, Name]


def sketch_table(scene: Scene, closed: Closed | None, say: Language = ENGLISH) -> Sketch:
    names: _Names = {
        user_id: (name, handle, say("Player {number}", number=number))
        for number, (user_id, (name, handle)) in enumerate(sorted(scene.names.items()), 1)
    }
    panels = _placings if scene.contested and scene.standings else _seats
    return Sketch(
        _corner(say, scene.game),
        _headline(say, scene, names, closed),
        tuple(panels(say, scene, names, closed)),
    )


def _corner(say: Language, game: GameView) -> DealersHand | HouseRules:
    if dealt := game.dealer.cards:
        return DealersHand(say("Dealer"), pack(dealt), game.face_down, _total(game.dealer))
    payout = say(explain.payout(game.rules)).upper()
    return HouseRules(payout, tuple(map(say, summaries(game.rules))))


def _headline(say: Language, scene: Scene, names: _Names, closed: Closed | None) -> Headline:
    first, deciding = winners(closed, scene), [seat.id for seat in scene.seats if seat.deciding]
    if len(first) == 1:
        return Headline(say("{name} wins!", name=NAME_HERE), names[first[0]])
    if len(deciding) == 1 and not closed and scene.game.phase is Phase.PLAYING:
        return Headline(say("{name} to play", name=NAME_HERE), names[deciding[0]])
    return Headline(_news(say, scene, closed), ())


def _news(say: Language, scene: Scene, closed: Closed | None) -> str:
    game = scene.game
    if closed:
        return say("Final standings") if scene.contested else say("Table closed")
    if game.phase is Phase.INSURANCE:
        return say("Insurance?")
    if game.phase is Phase.PLAYING:
        return say("Play your hands")
    if scene.waiting_for is Wait.BETS:
        return say("Last call for bets")
    if not game.dealer.cards:
        return say("Place your bets")
    if game.dealer.total > 21:
        return say("Dealer busts")
    if game.dealer.blackjack:
        return say("Dealer has blackjack")
    return say("Dealer has {total}", total=game.dealer.total)


def _placings(say: Language, scene: Scene, names: _Names, closed: Closed | None) -> Iterator[Panel]:
    won = winners(closed, scene)
    for each in scene.standings:
        medal = _MEDALS.get(each.place) if won and not each.out_in_round else None
        yield Placing(names[each.user_id], _chips(say, each.money), each.place, medal)


def _seats(say: Language, scene: Scene, names: _Names, closed: Closed | None) -> Iterator[Panel]:
    for seat in scene.seats:
        if not seat.round.hands:
            yield EmptySeat(
                names[seat.id], _chips(say, seat.round.money), _stake(say, seat.next_bet)
            )
        for number in range(len(seat.round.hands)):
            yield _hand(say, names[seat.id], seat, number)
    least = 1 if scene.game.dealer.cards else min(scene.game.rules.seats, 3)
    for _ in range(least - sum(len(seat.round.hands) or 1 for seat in scene.seats)):
        yield EmptySeat(("" if closed else say("Open seat"),), "", None)


def _hand(say: Language, name: Name, seat: Seat, number: int) -> HeldHand:
    view = seat.round
    hand, is_last = view.hands[number], number == len(view.hands) - 1
    strip: Stake | Banner
    if not hand.outcome:
        strip = Stake(hand.bet, say.short_chips(hand.bet))
    elif view.insurance and view.net is not None and len(view.hands) == 1:
        net = say.short_chips(view.net, signed=True)
        in_words = say("Net {amount}", amount=net) if view.net else say("Broke even")
        strip = Banner((in_words, net), _colour_of(view.net))
    else:
        strip = _result(say, hand, hand.outcome)
    return HeldHand(
        name=name,
        number=f" {number + 1}" * (len(view.hands) > 1),
        deciding=hand.to_act or view.insurance is None,
        cards=pack(hand.cards),
        total=_total(hand),
        strip=strip,
        next_bet=_stake(say, seat.next_bet * is_last),
        foot=_foot(say, seat) if is_last else "",
    )


def _total(hand: HandView) -> Total:
    text, is_open = str(hand.total), hand.to_act and hand.soft and hand.total < 21
    fill = RED if hand.total > 21 else GOLD if hand.blackjack else WHITE
    return Total(text, f"{hand.total - 10}/{text}" if is_open else text, fill)


def _result(say: Language, hand: HandView, outcome: Outcome) -> Banner:
    amount = say.short_chips(hand.winnings, signed=True) if hand.winnings else ""
    longest_first = [say(wording.OUTCOMES[outcome])]
    if outcome is Outcome.BLACKJACK:
        longest_first.insert(0, say("Blackjack"))
    choices = [f"{word} {amount}".strip() for word in longest_first] + [amount] * bool(amount)
    special = {Outcome.BLACKJACK: GOLD, Outcome.BUST: RED}
    return Banner(tuple(choices), special.get(outcome, _colour_of(hand.winnings)))


def _foot(say: Language, seat: Seat) -> Stake | str:
    view = seat.round
    if seat.next_bet:
        return Stake(seat.next_bet, say("Next {amount}", amount=say.short_chips(seat.next_bet)))
    if view.insurance:
        won = view.insurance_won
        amount = say.short_chips(won or view.insurance, signed=bool(won))
        return say("insurance {amount}", amount=amount)
    return say("timed out") if seat.timed_out else _chips(say, view.money)


def _stake(say: Language, amount: int) -> Stake | None:
    return Stake(amount, say.short_chips(amount)) if amount else None


def _colour_of(winnings: int) -> Colour:
    return RED if winnings < 0 else GREEN if winnings else SLATE


def _chips(say: Language, amount: int) -> str:
    short = say.short_chips(amount)
    return say(plural("{amount} chip", "{amount} chips", Chips(amount), amount=short))
