"""The table in words. This alone is enough to play by."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from bot.casino.markup import countdown, mention, mentions
from bot.casino.table.frame import Frame, Scene
from bot.casino.table.table import Closed, Wait
from bot.render import words
from bot.text.language import ENGLISH, Language, language_for
from game import Phase, explain
from game.money import MAX_MONEY
from game.view import GameView, HandView, SeatView
from game.words import Chips, Phrase, phrase, plural

MAX_CHARACTERS = 4_000
_AGAIN = phrase("`/blackjack start` opens a new one.")
_CLOSED = {
    Closed.ENDED: phrase("This table was ended."),
    Closed.IDLE: phrase("This table closed because nobody was playing."),
    Closed.TOURNAMENT_OVER: phrase("The tournament is over."),
    Closed.GONE: phrase("This table has closed."),
    Closed.SET_ASIDE: phrase(
        "This table could not be read, so it was closed and every stake returned."
    ),
}


class Amounts(Protocol):
    def __call__(self, amount: int, *, signed: bool = False) -> str: ...


class TableText(NamedTuple):
    title: str
    body: str
    footer: str


def table_text(frame: Frame) -> TableText:
    scene, say = frame.scene, language_for(frame.locale)
    if scene is None:
        why = say(_CLOSED[frame.closed or Closed.GONE])
        return TableText("### " + say("Blackjack"), why, f"-# {say(_AGAIN)}")
    body = _body(say, frame, scene, say.chips)
    text = TableText(_title(say, scene), body, _footer(say, frame, scene))
    if sum(map(len, text)) > MAX_CHARACTERS:  # dozens of hands with enormous bets
        body = _body(say, frame, scene, say.short_chips)
        text = text._replace(body=body, footer=_shoe(say, scene))
    return text


def round_label(scene: Scene) -> Phrase:
    number = scene.game.rounds_dealt + (scene.game.phase is Phase.BETTING)
    if scene.rounds:
        return phrase("Round {number} of {rounds}", number=str(number), rounds=scene.rounds)
    return phrase("Round {number}", number=str(number))


def _title(say: Language, scene: Scene) -> str:
    name = say("Blackjack tournament") if scene.rounds else say("Blackjack")
    return f"### {name} · {say(round_label(scene))}"


def _body(say: Language, frame: Frame, scene: Scene, chips: Amounts) -> str:
    lines = [_dealer_line(say, scene.game, closed=bool(frame.closed))]
    for seat in scene.game.seats:
        lines += _seat_lines(say, seat, scene.game, chips, closed=bool(frame.closed))
    if any(seat.withheld for seat in scene.game.seats):
        limit = say("Winnings stop at the largest bankroll, {most}.", most=Chips(MAX_MONEY))
        lines.append(f"-# {limit}")
    status = _closing(say, frame.closed, scene) if frame.closed else say(_status(frame, scene))
    return "\n".join([*lines, "", status])


def _dealer_line(say: Language, game: GameView, *, closed: bool) -> str:
    dealer = game.dealer
    if not dealer.cards:
        return say("Dealer · gone home") if closed else say("Dealer · waiting for bets")
    hand = f"{words.cards(dealer.cards, hole=game.phase.in_round)} **{say(dealer.score_in_words)}**"
    line = say("Dealer {hand}", hand=hand)
    return f"{line} · {say(words.OUTCOMES[dealer.outcome])}" if dealer.outcome else line


def _seat_lines(
    say: Language, seat: SeatView, game: GameView, chips: Amounts, *, closed: bool
) -> Iterator[str]:
    if not seat.hands:
        waiting = say("in for the next round") if game.phase.in_round else say("no bet yet")
        bet = say("bet {amount}", amount=chips(seat.bet)) if seat.bet else waiting
        yield " · ".join(
            [mention(seat.id), bet, say("bankroll {amount}", amount=chips(seat.money))]
        )
    for number, hand in enumerate(seat.hands, 1):
        held = f"{words.cards(hand.cards)} **{say(hand.score_in_words)}**"
        parts = [f"{'▶ ' * hand.to_act}{mention(seat.id)} {held}"]
        parts.append(say("bet {amount}", amount=chips(hand.bet)))
        if hand.outcome:
            won = f" {chips(hand.winnings, signed=True)}" if hand.winnings else ""
            parts.append(f"**{say(words.OUTCOMES[hand.outcome])}{won}**")
        if number == len(seat.hands):
            parts += map(say, _seat_notes(seat, chips, closed))
        yield " · ".join(parts)


def _seat_notes(seat: SeatView, chips: Amounts, closed: bool) -> Iterator[Phrase]:
    if seat.insurance_won:
        yield phrase("insurance {amount}", amount=chips(seat.insurance_won, signed=True))
    elif seat.insurance:
        yield phrase("insurance {amount}", amount=chips(seat.insurance))
    if seat.withheld:
        yield phrase("{amount} not paid", amount=chips(seat.withheld))
    if seat.net is not None:
        yield phrase("bankroll {amount}", amount=chips(seat.money))
    if seat.leaving and not closed:
        yield phrase("left")


def _status(frame: Frame, scene: Scene) -> Phrase:
    game, when = scene.game, countdown(frame.deadline_ms or 0)
    if game.turn:
        return phrase(
            "Your move, {player}. The hand stays by itself {when}.",
            player=mention(game.turn),
            when=when,
        )
    if game.phase is Phase.INSURANCE:
        return phrase(
            "Insurance, {players}? It costs half your bet and pays 2:1. Declined {when}.",
            players=mentions(seat.id for seat in game.seats if seat.insurance is None),
            when=when,
        )
    if scene.waiting_for is Wait.BETS and all(seat.bet for seat in game.seats):
        return phrase("Cards are dealt {when}, or on **Deal**.", when=when)
    if scene.waiting_for is Wait.BETS:
        return phrase("Cards are dealt {when}.", when=when)
    if not game.rounds_dealt:
        return phrase("**Place a bet to take a seat.**")
    broke = [s.id for s in game.seats if s.leaving and s.money < game.rules.min_bet]
    if broke and not scene.rounds:
        return phrase(
            "**Place your bets.** No chips, {players}? Try `/blackjack daily`.",
            players=mentions(broke),
        )
    return phrase("**Place your bets.**")


def winners(closed: Closed | None, scene: Scene) -> list[int]:
    """Only a tournament of several players that ran its course has any."""
    if closed is not Closed.TOURNAMENT_OVER or not scene.contested:
        return []
    return [row.user_id for row in scene.standings if row.place == 1 and not row.out_in_round]


def _closing(say: Language, closed: Closed, scene: Scene) -> str:
    lines = [f"**{say(_CLOSED[closed])}**"]
    if len(first := winners(closed, scene)) == 1:
        lines[0] += " " + say("🏆 {player} wins!", player=mentions(first))
    elif first:
        lines[0] += " " + say("🏆 {players} tie!", players=mentions(first))
    elif scene.contested:
        lines[0] += " " + say("Nobody wins.")
    for row in scene.standings:
        parts = [plural("{count} chip", "{count} chips", Chips(row.money))]
        if row.out_in_round:
            parts.append(phrase("out in round {number}", number=row.out_in_round))
        lines.append(f"**#{row.place}** {mention(row.user_id)} · {words.labels(say, parts)}")
    return "\n".join(lines)


def _shoe(say: Language, scene: Scene) -> str:
    game = scene.game
    parts = [
        plural(
            "{count} card left in the {container} shoe",
            "{count} cards left in the {container} shoe",
            game.cards_left,
            container=words.CONTAINERS[scene.container],
        ),
        plural("{count} shuffle", "{count} shuffles", game.shuffles),
        phrase("shuffling at the deal, commitment `{hash}`", hash=game.commitment)
        if game.shuffle_due
        else phrase("commitment `{hash}`", hash=game.commitment[:16] + "…"),
    ]
    return f"-# {words.labels(say, parts)}"


def _footer(say: Language, frame: Frame, scene: Scene) -> str:
    game, options = scene.game, scene.options
    if frame.closed:
        proof = say("`/blackjack verify` proves the shuffle.") if game.shuffles else ""
        return f"-# {say(_AGAIN)} {proof}".strip()
    rules = explain.summary(game.rules)
    if game.rules.shuffle_every_round:
        rules.append(phrase("shuffled every round"))
    lines = [f"-# {words.labels(say, rules)}", _shoe(say, scene)]
    if not game.phase.in_round:
        taken = sum(not seat.leaving for seat in game.seats)
        parts = [
            _opening(scene),
            plural(
                "{taken} of {count} seat taken",
                "{taken} of {count} seats taken",
                game.rules.seats,
                taken=taken,
            ),
            phrase("closes after {time} idle", time=words.duration(options.idle_s)),
        ]
        lines.append(f"-# {words.labels(say, parts)}")
    return "\n".join(lines)


def _opening(scene: Scene) -> Phrase:
    if scene.rounds:
        return plural(
            "Everyone in before the first deal gets {count} chip, for this table alone",
            "Everyone in before the first deal gets {count} chips, for this table alone",
            Chips(scene.options.money),
        )
    return plural(
        "New players get {count} chip, once; your bankroll carries over",
        "New players get {count} chips, once; your bankroll carries over",
        Chips(scene.options.money),
    )


def alt_text(scene: Scene, say: Language = ENGLISH) -> str:
    """Describe the picture by seat, since names may be anything."""
    game = scene.game
    parts = [say("Blackjack table. {round}.", round=round_label(scene))]
    if game.phase.in_round:
        parts.append(say("Dealer shows {total}.", total=game.dealer.score_in_words))
    elif game.dealer.cards:
        parts.append(say("Dealer has {total}.", total=game.dealer.score_in_words))
    for number, seat in enumerate(game.seats, 1):
        hands = "; ".join(_described(say, hand) for hand in seat.hands)
        bet = (
            say("bet {amount}", amount=say.short_chips(seat.bet)) if seat.bet else say("no bet yet")
        )
        parts.append(say("Seat {number}: {holding}.", number=number, holding=hands or bet))
    return " ".join(parts)[:1024]


def _described(say: Language, hand: HandView) -> str:
    if hand.to_act:
        return say("{total}, to act", total=hand.score_in_words)
    outcome = [words.OUTCOMES[hand.outcome]] if hand.outcome else []
    return ", ".join(map(say, [hand.score_in_words, *outcome]))
