"""The table in words. This alone is enough to play by."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.casino.markup import countdown, mention, mentions
from bot.casino.table.frame import Frame
from bot.casino.table.scene import Scene
from bot.casino.table.status import Closed, Wait
from bot.render import wording
from bot.render.closing_text import REASONS, closing_lines
from bot.render.seat_text import dealer_line, seat_lines
from bot.text.language import ENGLISH, Language, language_for
from game import Phase
from game.money import MAX_MONEY
from game.rules import Payout
from game.view import HandView
from game.words import Chips, Phrase, phrase, plural

MAX_CHARACTERS = 4_000
_AGAIN = phrase("`/blackjack start` opens a new one.")


class TableText(NamedTuple):
    title: str
    body: str


def table_text(frame: Frame) -> TableText:
    scene, say = frame.scene, language_for(frame.locale)
    if scene is None:
        why = say(REASONS[frame.closed or Closed.GONE])
        return TableText("**" + say("Blackjack") + "**", f"{why} {say(_AGAIN)}")
    title = _title(say, scene)
    dealer = dealer_line(say, scene, closed=bool(frame.closed))
    closed = frame.closed
    ending = list(closing_lines(say, closed, scene) if closed else _status(say, frame, scene))
    room = MAX_CHARACTERS - len("\n".join([title, dealer, *ending])) - 1
    seats = list(seat_lines(say, scene, say.chips))
    if len("\n".join(seats)) > room:  # dozens of hands with enormous bets
        seats = list(seat_lines(say, scene, say.short_chips))
    if len("\n".join(seats)) > room:
        seats = [line for line in seats if not line.startswith("-#")]
    return TableText(title, "\n".join([dealer, *seats, *ending]))


def round_label(scene: Scene) -> Phrase:
    number = scene.game.rounds_dealt or 1  # the one whose cards are on show
    if scene.rounds:
        return phrase("Round {number} of {rounds}", number=str(number), rounds=scene.rounds)
    return phrase("Round {number}", number=str(number))


def _title(say: Language, scene: Scene) -> str:
    name = say("Tournament") if scene.rounds else say("Blackjack")
    pays = scene.game.rules.blackjack_pays
    warning = [] if pays is Payout.THREE_TO_TWO else [pays.value]  # the rule that costs most
    return "**" + " · ".join([name, say(round_label(scene)), *warning]) + "**"


def _status(say: Language, frame: Frame, scene: Scene) -> Iterator[str]:
    game, question = scene.game, say(_question(scene, countdown(frame.deadline_ms or 0)))
    notes = [f"-# {say(note)}" for note in _small_print(say, scene)]
    shoe = say("Shoe: `{commitment}`", commitment=game.commitment)
    # A solo table deals as it opens, so its first commitment comes with its first hand.
    if not game.shuffle_due and not (scene.solo and game.rounds_dealt == 1):
        yield from [question, *notes]
    elif scene.seats:  # with the commitment too, a phone has no line to spare
        yield from [*notes, f"-# {question} {shoe}"]
    else:
        yield from [question, *notes, f"-# {shoe}"]


def _question(scene: Scene, when: str) -> Phrase:
    game, deciding = scene.game, [seat.id for seat in scene.seats if seat.deciding]
    if game.phase is Phase.INSURANCE:
        return phrase(
            "Insurance, {players}? Half your bet, paying 2:1. Declined {when}.",
            players=mentions(deciding),
            when=when,
        )
    if len(deciding) > 1:
        return phrase("Play your own hands. Time is up {when}.", when=when)
    if deciding:
        return phrase(
            "Your move, {player}. The hand stays by itself {when}.",
            player=mention(deciding[0]),
            when=when,
        )
    if scene.solo and scene.again:
        return phrase("**Again** bets {amount}.", amount=Chips(scene.again))
    if scene.in_event and not any(seat.next_bet for seat in scene.seats):
        return phrase("**Place your bets.** Cards are dealt {when}.", when=when)
    if scene.rounds and not game.rounds_dealt and not scene.in_event:
        if scene.begun_by is None:
            return phrase("**Bet to enter.** Any entrant's **Deal** begins it, or a full table.")
        return phrase(
            "**Bet to enter.** {player} begins it with **Deal**, or a full table does.",
            player=mention(scene.begun_by),
        )
    if scene.can_deal:
        return phrase("Cards are dealt {when}, or on **Deal**.", when=when)
    if scene.waiting_for is Wait.BETS:
        return phrase("Cards are dealt {when}.", when=when)
    if not game.rounds_dealt:
        return phrase("**Place a bet to take a seat.**")
    return phrase("**Place your bets.**")


def _small_print(say: Language, scene: Scene) -> Iterator[Phrase]:
    if scene.personal and scene.game.rounds_dealt == 1:
        yield wording.PERSONAL
    if scene.evening.ended_by:
        ender = mention(scene.evening.ended_by)
        yield phrase("{player} has ended the table: this round is its last.", player=ender)
    if any(seat.round.withheld for seat in scene.seats):
        yield phrase("Winnings stop at the largest bankroll, {most}.", most=Chips(MAX_MONEY))
    if scene.game.phase is Phase.PLAYING:
        if any(seat.round.insurance for seat in scene.seats):
            yield phrase("No blackjack, so insurance is lost.")
        at_risk = [seat.id for seat in scene.seats if seat.last_chance and seat.deciding]
    elif scene.waiting_for is Wait.BETS:
        idle = (seat for seat in scene.seats if not seat.next_bet and not seat.round.leaving)
        at_risk = [seat.id for seat in idle if seat.last_chance]
    else:
        at_risk = []
    if at_risk and scene.rounds:
        yield phrase("{players}: miss this too and you're out.", players=mentions(at_risk))
    elif at_risk:
        yield phrase("{players}: miss this too and you lose your seat.", players=mentions(at_risk))
    if scene.rounds:
        yield from _tournament_notes(say, scene, len(at_risk))
    elif not scene.game.rounds_dealt and not scene.seats:
        yield plural(
            "New players get {count} chip.",
            "New players get {count} chips.",
            Chips(scene.options.money),
        )
    if scene.varier and not scene.seats:
        yield phrase("The house rules are under **More**.")


def _tournament_notes(say: Language, scene: Scene, at_risk: int) -> Iterator[Phrase]:
    game, forced = scene.game, Chips(scene.forced_bet)
    if not game.rounds_dealt and not scene.in_event:
        yield plural(
            "Each gets {count} tournament chip; bankrolls are untouched. Latecomers can't enter.",
            "Each gets {count} tournament chips; bankrolls are untouched. Latecomers can't enter.",
            Chips(scene.options.money),
        )
    elif game.phase.in_round:
        held = wording.by_player(say, {seat.id: seat.round.money for seat in scene.seats})
        yield phrase("Tournament chips: {amounts}", amounts=held)
    elif len(game.seats) == 1:
        yield phrase("Practice chips; no bankroll is at stake.")
    elif scene.waiting_for is Wait.IDLE:
        yield phrase("Once one bets, the late bet up to {amount}.", amount=forced)
    elif at_risk < sum(not seat.bet for seat in game.seats):
        yield phrase("Late? Up to {amount} is bet for you.", amount=forced)


def alt_text(scene: Scene, say: Language = ENGLISH) -> str:
    """Describe the picture by seat, since names may be anything."""
    game = scene.game
    parts = [say("Blackjack table. {round}.", round=round_label(scene))]
    if game.phase.in_round:
        parts.append(say("Dealer shows {total}.", total=game.dealer.score_in_words))
    elif game.dealer.cards:
        parts.append(say("Dealer has {total}.", total=game.dealer.score_in_words))
    for number, seat in enumerate(scene.seats, 1):
        hands = "; ".join(_described(say, hand) for hand in seat.round.hands)
        bet = (
            say("bet {amount}", amount=say.short_chips(seat.next_bet))
            if seat.next_bet
            else say("no bet yet")
        )
        parts.append(say("Seat {number}: {holding}.", number=number, holding=hands or bet))
    return " ".join(parts)[:1024]


def _described(say: Language, hand: HandView) -> str:
    if hand.to_act:
        return say("{total}, to act", total=hand.score_in_words)
    outcome = [wording.OUTCOMES[hand.outcome]] if hand.outcome else []
    return ", ".join(map(say, [hand.score_in_words, *outcome]))
