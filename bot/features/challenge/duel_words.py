"""Duels in words."""

from collections.abc import Iterator

from bot.casino.hooks import NEWS
from bot.casino.markup import countdown, mention
from bot.features.challenge import words
from bot.features.challenge.deals import Marked, score
from bot.features.challenge.duels import Match, in_words
from bot.features.challenge.queries import Duel, Ending, Record, Try
from bot.render import wording
from bot.text.language import Language
from game.cards.card import unpack
from game.strategy.situation import Situation
from game.words import Phrase, phrase, plural

_TERMS = phrase(
    "You each play the same ten hands in private, within a day. Whoever wins more on them wins, "
    "and decisions break a tie. No chips are staked."
)


def _sides(duel: Duel) -> dict[str, str]:
    return {"first": mention(duel.first_user_id), "second": mention(duel.second_user_id)}


def _own_record(say: Language, record: Record) -> list[str]:
    return [say("Your record: {record}", record=in_words(record))] if any(record) else []


def overview(say: Language, record: Record, matches: list[Match], reader_id: int) -> str:
    lines = [f"**{say('Duels')}**", say(_TERMS), *_own_record(say, record)]
    for number, match in enumerate(matches, 1):
        go, duel = match.go_of(reader_id), match.duel
        values = {"player": mention(duel.rival_of(reader_id)), "when": countdown(duel.ends_ms)}
        if go and go.is_finished:
            lines.append(f"{number}. " + say("Waiting for {player}. It ends {when}.", **values))
        else:
            lines.append(
                f"{number}. " + say("Your turn against {player}. It ends {when}.", **values)
            )
    return "\n".join(lines)


def proposal(say: Language, rival_id: int, record: Record) -> str:
    title = say("**Duel with {player}**", player=mention(rival_id))
    where = say("The invitation and the result are posted in this channel.")
    return "\n".join([title, say(_TERMS), *_own_record(say, record), f"-# {where}"])


def invitation(say: Language, duel: Duel) -> str:
    title = say("**{first} invites {second} to a duel**", **_sides(duel))
    return f"{title}\n{say(_TERMS)}\n-# " + say("It ends {when}.", when=countdown(duel.ends_ms))


def own_side(say: Language, match: Match, reader_id: int) -> str:
    """An open duel, with nothing of the other's play."""
    duel, go = match.duel, match.go_of(reader_id)
    rival, when = mention(duel.rival_of(reader_id)), countdown(duel.ends_ms)
    if go and go.is_finished:
        waiting = say("Waiting for {player}. It ends {when}.", player=rival, when=when)
        lines = [say("You finished on {amount}.", amount=words.bets(go.net)), waiting]
    else:
        ends = say(
            "It ends {when}. Once it is accepted, whoever doesn't finish forfeits.", when=when
        )
        lines = [say(words.progress(go) if go else _TERMS), f"-# {ends}"]
    return "\n".join([say("**Duel with {player}**", player=rival), *lines])


def result(say: Language, match: Match) -> str:
    duel, (first, second) = match.duel, match.goes
    course = duel.course
    if course.ending is Ending.DECLINED:
        return say("{second} declined a duel with {first}.", **_sides(duel))
    if course.ending is Ending.LAPSED:
        return say("The duel between {first} and {second} ran out of time.", **_sides(duel))
    if course.winner is None:
        lines, news = [say("**{first} and {second} draw their duel**", **_sides(duel))], []
    else:
        winner_id = duel.user_ids[course.winner]
        winner, loser = mention(winner_id), mention(duel.rival_of(winner_id))
        lines = [say("**{winner} wins the duel with {loser}**", winner=winner, loser=loser)]
        news = [say(NEWS[key](winner)) for key in course.news if key in NEWS]
        if course.ending is Ending.FORFEIT:
            lines.append(say("{player} didn't finish in time.", player=loser))
    if course.ending is Ending.PLAYED and first and second:
        lines += _play(say, *((second, first) if course.winner else (first, second)))
    record = say(
        "{first} against {second}: {record}", record=in_words(match.record), **_sides(duel)
    )
    return "\n".join([*lines, *news, f"-# {record}"])


def _points(count: int) -> Phrase:
    return plural("{count} point", "{count} points", count)


def _play(say: Language, ahead: Try, behind: Try) -> Iterator[str]:
    """Give both totals, and the hand in which the winner gained most."""
    for go in (ahead, behind):
        figures = wording.labels(say, [words.bets(go.net), _points(go.score)])
        yield f"{mention(go.user_id)} · {figures}"
    if (ahead.net, ahead.score) == (behind.net, behind.score):
        return
    on_decisions = ahead.net == behind.net

    def worth(hand: Marked) -> int:
        return -hand.points_lost if on_decisions else hand.net

    gains = [worth(a) - worth(b) for a, b in zip(ahead.hands, behind.hands, strict=True)]
    index = gains.index(max(gains))
    if on_decisions:
        yield say("They won the same, so decisions broke the tie.")
    situation = Situation.from_key(ahead.hands[index].opening).name
    yield say("**Hand {number} decided it:** {situation}", number=index + 1, situation=situation)
    for go in (ahead, behind):
        hand = go.hands[index]
        cards = " ".join(wording.cards(unpack(each)) for each in hand.cards)
        figure = _points(score([hand])) if on_decisions else words.bets(hand.net)
        yield f"{mention(go.user_id)} {cards} · {say(figure)}"
