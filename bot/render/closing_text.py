"""What a closed table says: why it closed, and how the evening or the tournament went."""

from collections.abc import Iterator

from bot.casino.markup import mention
from bot.casino.table.guest import Notice
from bot.casino.table.modes.mode import Standing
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
    Closed.SETTINGS: phrase("This table closed because the server's settings no longer allow it."),
    Closed.CHANNEL: phrase(
        "This table closed because Blackjack is no longer played in this channel."
    ),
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


def reason(closed: Closed, scene: Scene) -> Phrase:
    if closed is Closed.ENDED and (ender := scene.evening.ended_by):
        return phrase("{player} ended the table.", player=mention(ender))
    return REASONS[closed]


def closing_lines(say: Language, closed: Closed, scene: Scene) -> Iterator[str]:
    evening = scene.evening
    counted_all = evening.rounds == scene.game.rounds_dealt  # the oldest format kept no count
    yield from map(say, scene.news)
    if scene.headline and closed is not Closed.TOURNAMENT_OVER:  # which took the reason's place
        yield say(reason(closed, scene))
    if scene.contested:
        if not scene.headline:
            yield say("Nobody wins.")
        yield from _standings(say, scene)
    elif scene.standings and scene.standings[0].money < scene.game.rules.min_bet:
        yield say("Out of practice chips. Your bankroll is untouched: **Play again**?")
    elif not scene.for_bankroll:
        yield say("No bankroll was touched.")
    if evening.returned and scene.for_bankroll:
        yield say("Bets returned: {bets}", bets=wording.by_player(say, evening.returned))
    if evening.nets and scene.for_bankroll:
        played = scene.game.rounds_dealt
        yield say(plural("**{count} round** played", "**{count} rounds** played", played))
        if counted_all:
            nets = dict(sorted(evening.nets.items(), key=lambda item: -item[1]))
            yield wording.by_player(say, nets, signed=True)
    if evening.best and counted_all:
        user_id, hand = evening.best
        yield say(
            "Best hand: {player} {cards} {won}",
            player=mention(user_id),
            cards=wording.cards(unpack(hand.cards)),
            won=Chips(hand.winnings, signed=True),
        )


def _standings(say: Language, scene: Scene) -> Iterator[str]:
    for row in scene.standings:
        parts = [tournament_chips(row.money)]
        if row.out_in_round:
            parts.append(_why_out(row))
        yield f"**#{row.place}** {mention(row.user_id)} · {wording.labels(say, parts)}"
    held = [row.money for row in scene.standings]
    if held != sorted(held, reverse=True):
        yield "-# " + say("Whoever stays in longer ranks higher, whatever their chips.")
    elif held[0] < scene.game.rules.min_bet and not scene.standings[0].out_in_round:
        yield "-# " + say("The last players all ran out of chips in the same round.")


def _why_out(row: Standing) -> Phrase:
    match row.why_out:
        case Notice.BROKE:
            return phrase("out in round {number}", number=row.out_in_round)
        case Notice.MISSED_ROUNDS:
            return phrase("out for two missed bets")
        case Notice.MISSED_TURNS:
            return phrase("out for two missed turns")
        case Notice.REMOVED:
            return phrase("removed by a manager")
        case Notice.LEFT:
            return phrase("forfeited in round {number}", number=row.out_in_round)
    return phrase("never placed a bet")
