"""The table in words. This alone is enough to play by."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.casino.markup import countdown, mention, mentions
from bot.casino.table.frame import Frame
from bot.casino.table.scene import Scene
from bot.casino.table.status import Closed, Wait
from bot.render import wording
from bot.render.closing_text import REASONS, closing_lines
from bot.render.headline import headline
from bot.render.layout import Edge
from bot.render.seat_text import dealer_line, holding, seat_lines
from bot.text.language import ENGLISH, Language, language_for
from game import Phase
from game.money import MAX_MONEY
from game.view import HandView
from game.words import Chips, Phrase, joined, phrase

MAX_CHARACTERS = 4_000
_MAX_ALT_TEXT = 1_024


class TableText(NamedTuple):
    title: str
    body: str
    edge: Edge


def table_text(frame: Frame, *, pictured: bool = False) -> TableText:
    """With no picture, the text also gives what that would: the bankrolls and the rules."""
    scene, closed, say = frame.scene, frame.closed, language_for(frame.locale)
    if scene is None:
        why, again = REASONS[closed or Closed.GONE], say("`/blackjack start` opens a new one.")
        return TableText("**" + say("Blackjack") + "**", f"{say(why)} {again}", Edge.GREY)
    first, label = headline(scene, closed), None if closed else scene.round_label
    title = f"**{say(first.words)}**" + (f" · {say(label)}" if label else "")
    dealer = dealer_line(say, scene, closed=bool(closed))
    if closed and not scene.solo:
        ending = list(closing_lines(say, closed, scene))
    else:
        ending = list(_status(say, scene, countdown(frame.deadline_ms or 0), pictured=pictured))
    room = MAX_CHARACTERS - len("\n".join([title, dealer, *ending])) - 1
    seats = list(seat_lines(say, scene, say.chips, with_money=not pictured))
    if len("\n".join(seats)) > room:  # dozens of hands with enormous bets
        seats = list(seat_lines(say, scene, say.short_chips, with_money=not pictured))
    if len("\n".join(seats)) > room:
        seats = [line for line in seats if not line.startswith("-#")]
    if closed and scene.contested:  # the standings name everyone again
        seats = [line for line in seats if not line.startswith("-#")]
    return TableText(title, "\n".join([dealer, *seats, *ending]), first.edge)


def _status(say: Language, scene: Scene, when: str, *, pictured: bool) -> Iterator[str]:
    yield from map(say, scene.news)
    if question := _question(scene, when):
        yield say(question)
    notes = [*_small_print(scene, when), *scene.notes]
    if notes:
        yield f"-# {say(joined(*notes))}"
    if not pictured and scene.game.rounds_dealt < 2:
        yield "-# " + wording.labels(say, scene.rules_in_brief)


def _question(scene: Scene, when: str) -> Phrase | None:
    if scene.game.phase is not Phase.INSURANCE:
        return scene.prompt
    if scene.solo:
        return phrase("It costs half your bet, and pays 2:1 if the dealer has blackjack.")
    return phrase(
        "Insurance, {players}? Half your bet, paying 2:1. Declined {when}.",
        players=mentions(seat.id for seat in scene.seats if seat.deciding),
        when=when,
    )


def _small_print(scene: Scene, when: str) -> Iterator[Phrase]:
    deciding, at_risk = [seat for seat in scene.seats if seat.deciding], []
    if scene.dealer_is_drawing:
        return
    if scene.game.phase is Phase.PLAYING:
        if any(seat.round.insurance_won for seat in scene.seats):
            yield phrase("No blackjack, so insurance is lost.")
        elif any(seat.round.insurance for seat in scene.seats):
            yield phrase("Insurance waits for the dealer's second card.")
        if not scene.solo:
            yield phrase("Time is up {when}.", when=when)
        at_risk = deciding
    elif scene.waiting_for is Wait.BETS:
        at_risk = [seat for seat in scene.seats if not seat.next_bet and not seat.round.leaving]
    if warned := [seat.id for seat in at_risk if seat.last_chance]:
        yield Phrase("{who}: {warning}", {"who": mentions(warned), "warning": scene.last_warning})
    if scene.is_ending and (ender := scene.evening.ended_by):
        yield phrase("{player} has ended the table: this round is its last.", player=mention(ender))
    elif scene.is_ending:
        yield phrase("This table closes when this round ends.")
    if any(seat.round.withheld for seat in scene.seats):
        yield phrase("Winnings stop at the largest bankroll, {most}.", most=Chips(MAX_MONEY))


def alt_text(scene: Scene, say: Language = ENGLISH) -> str:
    """Describe the picture for a screen reader: by seat, since names may be anything."""
    game, parts = scene.game, [say("Blackjack table.")]
    if game.phase.in_round:
        parts.append(say("Dealer shows {total}.", total=game.dealer.score_in_words))
    elif game.dealer.cards:
        parts.append(say("Dealer has {total}.", total=game.dealer.score_in_words))
    for number, seat in enumerate(scene.seats, 1):
        held = [say(holding(scene, seat, say.chips))] if scene.shows_chips else []
        held += (_described(say, hand) for hand in seat.round.hands)
        parts.append(say("Seat {number}: {holding}.", number=number, holding="; ".join(held)))
    parts.append(wording.labels(say, scene.rules_in_brief))
    return " ".join(parts)[:_MAX_ALT_TEXT]


def _described(say: Language, hand: HandView) -> str:
    if hand.to_act:
        return say("{total}, to act", total=hand.score_in_words)
    outcome = [wording.OUTCOMES[hand.outcome]] if hand.outcome else []
    return ", ".join(map(say, [hand.score_in_words, *outcome]))
