"""What a closed table says: why it closed, and how the evening or the tournament went."""

from collections.abc import Iterator

from bot.casino.markup import mention, mentions
from bot.casino.table.scene import Scene
from bot.casino.table.status import Closed
from bot.render import wording
from bot.render.seat_text import tournament_chips
from bot.text.language import Language
from game.cards.card import unpack
from game.words import Chips, Phrase, phrase, plural

REASONS = {
    Closed.ENDED: phrase("This table was ended."),
    Closed.IDLE: phrase("This table closed because nobody was playing."),
    Closed.TOURNAMENT_OVER: phrase("The tournament is over."),
    Closed.SEASON_OVER: phrase("The season ended, so this table was settled and closed."),
    Closed.CANCELLED: phrase("This event was cancelled."),
    Closed.GONE: phrase("This table has closed."),
    Closed.SET_ASIDE: phrase(
        "This table could not be read, so it was closed and every stake returned."
    ),
}


def winners(closed: Closed | None, scene: Scene) -> list[int]:
    """Only a tournament of several players that ran its course has any."""
    if closed is not Closed.TOURNAMENT_OVER or not scene.contested:
        return []
    return [row.user_id for row in scene.standings if row.place == 1 and not row.out_in_round]


def closing_lines(say: Language, closed: Closed, scene: Scene) -> Iterator[str]:
    evening, reason = scene.evening, REASONS[closed]
    if closed is Closed.ENDED and evening.ended_by:
        reason = phrase("{player} ended the table.", player=mention(evening.ended_by))
    whole = evening.rounds == scene.game.rounds_dealt  # release 1.0.0 kept no such count
    yield " ".join([f"**{say(reason)}**", *map(say, _verdict(closed, scene))])
    if evening.returned and not scene.rounds:
        yield say("Bets returned: {bets}", bets=wording.by_player(say, evening.returned))
    if scene.contested:
        yield from _standings(say, scene)
    elif evening.nets and not scene.rounds:
        nets = dict(sorted(evening.nets.items(), key=lambda item: -item[1]))
        played = scene.game.rounds_dealt
        yield say(plural("**{count} round** played", "**{count} rounds** played", played))
        yield from [wording.by_player(say, nets, signed=True)] * whole
    if evening.best and whole:
        user_id, hand = evening.best
        yield say(
            "Best hand: {player} {cards} {won}",
            player=mention(user_id),
            cards=wording.cards(unpack(hand.cards)),
            won=Chips(hand.winnings, signed=True),
        )
    if scene.game.shuffles:
        proof = phrase(
            "`/blackjack verify` proves the last shoe, `{hash}`", hash=scene.last_commitment
        )
    else:
        proof = phrase("Unused shoe `{hash}`", hash=scene.last_commitment)
    yield f"-# {say(proof)}"


def _verdict(closed: Closed, scene: Scene) -> Iterator[Phrase]:
    if len(first := winners(closed, scene)) == 1:
        yield phrase("🏆 {player} wins!", player=mentions(first))
    elif first:
        yield phrase("🏆 {players} tie!", players=mentions(first))
    elif scene.contested:
        yield phrase("Nobody wins.")
    elif scene.standings and scene.standings[0].money < scene.game.rules.min_bet:
        yield phrase("Out of practice chips. Your bankroll is untouched: **Play again**?")
    elif scene.rounds:
        yield phrase("No bankroll was touched.")


def _standings(say: Language, scene: Scene) -> Iterator[str]:
    for row in scene.standings:
        parts = [tournament_chips(row.money)]
        if row.out_in_round and row.money < scene.game.rules.min_bet:
            parts.append(phrase("out in round {number}", number=row.out_in_round))
        elif row.out_in_round:
            parts.append(phrase("forfeited in round {number}", number=row.out_in_round))
        yield f"**#{row.place}** {mention(row.user_id)} · {wording.labels(say, parts)}"
