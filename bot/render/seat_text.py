"""The dealer and each seat in words: a short line for every hand, and small print beneath."""

from collections.abc import Iterator
from typing import Protocol

from bot.casino.markup import mention
from bot.casino.table.guest import Notice
from bot.casino.table.scene import Scene, Seat
from bot.render import wording
from bot.text.language import Language
from game.view import HandView
from game.words import Chips, Phrase, phrase, plural

_NOTICES = {
    Notice.LEFT: phrase("left"),
    Notice.REMOVED: phrase("removed by a manager"),
    Notice.BROKE: phrase("went broke"),
    Notice.MISSED_TURNS: phrase("unseated for two missed turns"),
    Notice.MISSED_ROUNDS: phrase("unseated for two missed bets"),
    Notice.FORCED_BET: phrase("forced bet"),
    Notice.BET_DROPPED: phrase("too few chips for the bet that was waiting"),
}


class Amounts(Protocol):
    def __call__(self, amount: int, *, signed: bool = False) -> str: ...


def _held(say: Language, hand: HandView, *, hole: bool = False) -> str:
    return f"{wording.cards(hand.cards, hole=hole)} **{say(hand.score_in_words)}**"


def dealer_line(say: Language, scene: Scene, *, closed: bool) -> str:
    dealer = scene.game.dealer
    if not dealer.cards:
        return say("Dealer · gone home") if closed else say("Dealer · waiting for bets")
    line = say("Dealer {hand}", hand=_held(say, dealer, hole=scene.game.face_down))
    return f"{line} · {say(wording.OUTCOMES[dealer.outcome])}" if dealer.outcome else line


def seat_lines(say: Language, scene: Scene, chips: Amounts) -> Iterator[str]:
    """A result goes in the small print, where it cannot push a hand onto a second line."""
    for seat in scene.seats:
        notes, hands = list(map(say, _notes(scene, seat, chips))), seat.round.hands
        if not hands:
            yield " · ".join([mention(seat.id), say(_awaiting(scene, seat, chips)), *notes])
        for hand in hands:
            parts = [f"{'▶ ' * hand.to_act}{mention(seat.id)} {_held(say, hand)}"]
            small = notes if hand is hands[-1] else []
            if hand.outcome:
                won = f" {chips(hand.winnings, signed=True)}" if hand.winnings else ""
                small = [f"**{say(wording.OUTCOMES[hand.outcome])}{won}**", *small]
            else:
                parts.append(say("bet {amount}", amount=chips(hand.bet)))
            yield " · ".join(parts)
            if small:
                yield "-# " + " · ".join(small)
    for user_id in scene.unseated:
        yield f"-# {mention(user_id)} · {say(_NOTICES[Notice.MISSED_ROUNDS])}"


def _awaiting(scene: Scene, seat: Seat, chips: Amounts) -> Phrase:
    if seat.next_bet and not scene.game.dealer.cards:
        return phrase("bet {amount}", amount=chips(seat.next_bet))
    if seat.next_bet:
        return phrase("next bet **{amount}**", amount=chips(seat.next_bet))
    return phrase("in for the next round") if scene.game.phase.in_round else phrase("no bet yet")


def _notes(scene: Scene, seat: Seat, chips: Amounts) -> Iterator[Phrase]:
    view = seat.round
    if view.insurance_won and view.net is not None:
        yield phrase("insurance {amount}", amount=chips(view.insurance_won, signed=True))
    elif view.insurance and not view.insurance_won:
        yield phrase("insurance {amount}", amount=chips(view.insurance))
    if view.withheld:
        yield phrase("{amount} not paid", amount=chips(view.withheld))
    # A phone has no line to spare beneath a commitment, and the bankroll is the least news.
    crowded = scene.awaits_shuffle and (view.insurance or seat.timed_out)
    if (view.net is not None or not view.hands) and not crowded:
        money = chips(view.money)
        if scene.rounds:
            yield plural("{amount} chip", "{amount} chips", Chips(view.money), amount=money)
        else:
            yield phrase("bankroll {amount}", amount=money)
    if seat.next_bet and view.hands:
        yield phrase("next **{amount}**", amount=chips(seat.next_bet))
    if seat.timed_out:
        yield phrase("timed out")
    if seat.notice:
        yield _NOTICES[seat.notice]
    if refill := scene.refills.get(seat.id):
        yield refill.advice


def tournament_chips(amount: int) -> Phrase:
    return plural("{count} tournament chip", "{count} tournament chips", Chips(amount))
