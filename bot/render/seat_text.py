"""The dealer and each seat in words: a line for every hand, and any news of its player."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from bot.casino.markup import mention
from bot.casino.table.guest import Notice
from bot.casino.table.scene import Scene, Seat
from bot.render import wording
from bot.text.language import Language
from game import Outcome
from game.view import HandView
from game.words import Chips, Phrase, phrase, plural

_NOTICES = {
    Notice.LEFT: phrase("left"),
    Notice.REMOVED: phrase("removed by a manager"),
    Notice.BROKE: phrase("went broke"),
    Notice.STAKED_ELSEWHERE: phrase("the rest of their chips are on another table"),
    Notice.MISSED_TURNS: phrase("unseated for two missed turns"),
    Notice.MISSED_ROUNDS: phrase("unseated for two missed bets"),
    Notice.FORCED_BET: phrase("forced bet"),
    Notice.BET_DROPPED: phrase("too few chips for the bet that was waiting"),
    Notice.BET_TOO_LATE: phrase("next bet not placed: the season ended"),
}


class Amounts(Protocol):
    def __call__(self, amount: int, *, signed: bool = False) -> str: ...


def _held(say: Language, hand: HandView, *, hole: bool = False) -> str:
    hand = replace(hand, soft=False) if hand.outcome else hand  # which no longer matters
    return f"{wording.cards(hand.cards, hole=hole)} **{say(hand.score_in_words)}**"


def dealer_line(say: Language, scene: Scene, *, closed: bool) -> str:
    dealer = scene.game.dealer
    if not dealer.cards:
        return say("Dealer · gone home") if closed else say("Dealer · waiting for bets")
    line = say("Dealer {hand}", hand=_held(say, dealer, hole=scene.game.face_down))
    return f"{line} · {say(wording.OUTCOMES[dealer.outcome])}" if dealer.outcome else line


def seat_lines(say: Language, scene: Scene, chips: Amounts, *, with_money: bool) -> Iterator[str]:
    for seat in scene.seats:
        who, hands = wording.isolated(mention(seat.id), scene.names[seat.id][0]), seat.round.hands
        notes = list(_notes(scene, seat, chips))
        if with_money and scene.shows_chips:
            notes.insert(0, holding(scene, seat, chips))
        if not hands:
            yield f"{who} · {wording.labels(say, [_awaiting(scene, seat, chips), *notes])}"
            continue
        for hand in hands:
            parts = [f"{'▶ ' if hand.to_act else ''}{who} {_held(say, hand)}"]
            if hand.outcome:
                parts.append(f"**{_result(say, hand, chips if scene.shows_chips else None)}**")
            elif scene.shows_chips:
                parts.append(say("bet {amount}", amount=chips(hand.bet)))
            if seat.next_bet and hand is hands[-1]:
                parts.append(say("next **{amount}**", amount=chips(seat.next_bet)))
            yield " · ".join(parts)
        if notes:
            yield "-# " + wording.labels(say, notes)
    for user_id in scene.unseated:
        yield f"-# {mention(user_id)} · {say(_NOTICES[Notice.MISSED_ROUNDS])}"


def _result(say: Language, hand: HandView, chips: Amounts | None) -> str:
    """A sign says who won, so a word is added only where it says how."""
    word = say(wording.OUTCOMES[hand.outcome or Outcome.PUSH])
    if not (chips and hand.winnings):
        return word
    won = chips(hand.winnings, signed=True)
    return f"{word} {won}" if hand.outcome in (Outcome.BUST, Outcome.SURRENDER) else won


def holding(scene: Scene, seat: Seat, chips: Amounts) -> Phrase:
    money = seat.round.money
    if scene.for_bankroll:
        return phrase("bankroll {amount}", amount=chips(money))
    return plural("{amount} chip", "{amount} chips", Chips(money), amount=chips(money))


def _awaiting(scene: Scene, seat: Seat, chips: Amounts) -> Phrase:
    if seat.next_bet and not scene.game.dealer.cards:
        return phrase("bet {amount}", amount=chips(seat.next_bet))
    if seat.next_bet:
        return phrase("next bet **{amount}**", amount=chips(seat.next_bet))
    if not scene.game.phase.in_round:
        return phrase("no bet yet")
    return phrase("watching") if scene.is_ending else phrase("in for the next round")


def _notes(scene: Scene, seat: Seat, chips: Amounts) -> Iterator[Phrase]:
    view = seat.round
    if not scene.shows_chips:
        return
    if view.insurance_won and view.net is not None:
        yield phrase("insurance {amount}", amount=chips(view.insurance_won, signed=True))
    elif view.insurance and not view.insurance_won:
        yield phrase("insurance {amount}", amount=chips(view.insurance))
    if view.withheld:
        yield phrase("{amount} not paid", amount=chips(view.withheld))
    if seat.timed_out:
        yield phrase("timed out")
    if seat.notice:
        yield _NOTICES[seat.notice]
    if seat.refill:
        yield seat.refill.advice


def tournament_chips(amount: int) -> Phrase:
    return plural("{count} tournament chip", "{count} tournament chips", Chips(amount))
