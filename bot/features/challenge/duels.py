"""Duels: one person invites another to the same ten hands, and they have a day to play them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.casino import access, hooks, settings
from bot.casino.hooks import Deed, Fact, Feat, Round, on_played
from bot.casino.markup import countdown, mention
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.casino.table.frame import Frame
from bot.features.challenge import queries, tries
from bot.features.challenge.ids import Step
from bot.features.challenge.queries import Course, Duel, Ending, Record, Stage, Try
from bot.ids import HOME, Action, Offer
from bot.store import chores, cooldowns, deletions, eligibility
from bot.store.chores import Chore, Kind
from bot.store.deletions import Deletion
from bot.store.retention import DAY_MS
from bot.store.transaction import Transaction
from game import Rules
from game.words import Phrase, phrase

ASK_AGAIN_MS = 7 * DAY_MS  # after an invitation that was not taken up
_SENT_EVERY_MS, _SENT_BURST = 600_000, 5
_PINGED_EVERY_MS, _PINGED_BURST = DAY_MS // 3, 3  # by everyone together
ALL_DUELS = Offer(phrase("Duels"), Action.DUELS)


class Match(NamedTuple):
    """A duel with both sides' play, in the order of its `user_ids`."""

    duel: Duel
    goes: tuple[Try | None, Try | None]
    record: Record  # of the first against the second

    def go_of(self, user_id: int) -> Try | None:
        return self.goes[self.duel.user_ids.index(user_id)]


def _server(tx: Transaction, request: Request) -> Settings:
    access.check_in_server(request)
    server = access.check_may_play(tx, request, for_bankroll=False)
    if not server.duels:
        raise RefusedError(phrase("Duels are turned off in this server."), HOME)
    return server


def _chore(duel: Duel) -> Chore:
    return Chore(Kind.DUEL, duel.id, duel.guild_id)


def _match(tx: Transaction, duel: Duel) -> Match:
    first, second = (queries.try_of(tx, duel.guild_id, duel.id, each) for each in duel.user_ids)
    return Match(duel, (first, second), queries.record_of(tx, duel.guild_id, *duel.user_ids))


def overview(tx: Transaction, request: Request) -> tuple[Record, list[Match]]:
    """Return someone's record, and their open duels, the most pressing first."""
    _server(tx, request)
    guild_id, user_id = request.place.guild_id, request.user_id
    theirs = reversed(queries.duels_of(tx, user_id, guild_id))
    in_play = [_match(tx, each) for each in theirs if each.stage is Stage.OPEN]
    return queries.record_of(tx, guild_id, user_id), in_play


def in_doubt(tx: Transaction, request: Request, rival_id: int) -> list[int]:
    """Name the rival if Discord must be asked whether they are in the server."""
    _server(tx, request)
    guild_id = request.place.guild_id
    if eligibility.is_thought_gone(tx, guild_id, rival_id):  # they may be back
        return [rival_id]
    return eligibility.in_doubt(tx, guild_id, [rival_id], request.now_ms)


def check_may_invite(tx: Transaction, request: Request, rival_id: int) -> Record:
    """Return their record against each other."""
    _server(tx, request)
    guild_id, now_ms = request.place.guild_id, request.now_ms
    if rival_id == request.user_id:
        raise RefusedError(phrase("A duel takes two. Choose someone else."), ALL_DUELS)
    is_here = eligibility.ranked_among(tx, guild_id, [rival_id], now_ms)
    if not is_here or access.is_barred(tx, guild_id, rival_id, now_ms):
        raise cannot_invite(rival_id)
    for duel in queries.duels_of(tx, request.user_id, guild_id):
        if duel.stage is Stage.OPEN and rival_id in duel.user_ids:
            raise RefusedError(
                phrase("You already have a duel with {player}.", player=mention(rival_id)),
                Offer(phrase("See the duel"), Step.DUEL_PAGE, (duel.id,), "success"),
            )
    access.check_bot_can_post(request)
    if request.in_private_thread or not request.may_speak:  # a mention would let them in
        raise RefusedError(
            phrase(
                "An invitation is posted for the channel to see, so send it where you can write, "
                "and not in a private thread."
            ),
            HOME,
        )
    return queries.record_of(tx, guild_id, request.user_id, rival_id)


def cannot_invite(rival_id: int) -> RefusedError:
    """It gives no reason, since a break is private."""
    why = phrase("{player} can't be invited to a duel here.", player=mention(rival_id))
    return RefusedError(why, ALL_DUELS)


def _asking(user_id: int, rival_id: int) -> str:
    return f"duels offered by {user_id} to {rival_id}"


def invite(tx: Transaction, request: Request, rival_id: int) -> Match:
    guild_id, user_id, now_ms = request.place.guild_id, request.user_id, request.now_ms
    # Held to the end of the transaction, so two who invite each other at once get one duel.
    cooldowns.take(tx, f"duels between {sorted([user_id, rival_id])}", now_ms, 0)
    check_may_invite(tx, request, rival_id)
    if free_ms := cooldowns.take(tx, _asking(user_id, rival_id), now_ms, ASK_AGAIN_MS):
        raise RefusedError(
            phrase(
                "{player} hasn't taken up your last invitation. They can invite you, or you can "
                "ask again {when}.",
                player=mention(rival_id),
                when=countdown(free_ms),
            ),
            ALL_DUELS,
        )
    if free_ms := cooldowns.take(tx, f"duels by {user_id}", now_ms, _SENT_EVERY_MS, _SENT_BURST):
        raise RefusedError(
            phrase(
                "Invitations are limited, to keep the chat calm. Try again {when}.",
                when=countdown(free_ms),
            ),
            ALL_DUELS,
        )
    locale, course = settings.public_locale(tx, request), Course(_may_ping(tx, request, rival_id))
    channel_id = request.place.channel_id
    duel = Duel(request.id, guild_id, channel_id, user_id, rival_id, now_ms, locale, course)
    queries.add_duel(tx, duel)
    chores.ask(tx, _chore(duel))
    return _match(tx, duel)


def _may_ping(tx: Transaction, request: Request, user_id: int) -> bool:
    if not settings.who_wants_pings(tx, request.place.guild_id, [user_id]):
        return False
    name = f"duel pings for {user_id}"
    return not cooldowns.take(tx, name, request.now_ms, _PINGED_EVERY_MS, _PINGED_BURST)


def _own(tx: Transaction, request: Request, duel_id: int, *, lock: bool) -> Duel:
    duel = queries.duel(tx, duel_id, lock=lock)
    if duel is None or duel.guild_id != request.place.guild_id:
        raise _over()
    if request.user_id not in duel.user_ids:
        raise not_theirs()
    return duel


def _over() -> RefusedError:
    return RefusedError(phrase("That duel is over."), ALL_DUELS)


def not_theirs() -> RefusedError:
    why = phrase("That duel is between two other players. You can have one of your own.")
    return RefusedError(why, ALL_DUELS)


def see(tx: Transaction, request: Request, duel_id: int) -> Match:
    _server(tx, request)
    return _settled(tx, _own(tx, request, duel_id, lock=True), request.now_ms)


def decline(tx: Transaction, request: Request, duel_id: int) -> Duel:
    """Anyone may, even on a break or under a ban."""
    duel = _own(tx, request, duel_id, lock=True)
    if duel.stage is not Stage.OPEN:
        raise _over()
    if request.user_id != duel.second_user_id or _match(tx, duel).go_of(request.user_id):
        raise RefusedError(
            phrase("Only the person invited can decline, before their first hand."),
            Offer(phrase("See the duel"), Step.DUEL_PAGE, (duel.id,), "success"),
        )
    asking = _asking(*duel.user_ids)
    queries.end_cooldown(tx, asking)  # so that the week runs from now
    cooldowns.take(tx, asking, request.now_ms, ASK_AGAIN_MS)
    _end(tx, duel, Ending.DECLINED)
    return duel


def _in_play(tx: Transaction, request: Request, duel_id: int, *, lock: bool) -> Duel:
    duel = _own(tx, request, duel_id, lock=lock)
    if duel.stage is not Stage.OPEN or duel.ends_ms <= request.now_ms:
        raise _over()
    return duel


def rules_to_deal(tx: Transaction, request: Request, duel_id: int) -> Rules | None:
    """Check that they may play this duel, and return its rules if its hands are still to choose."""
    server, duel = _server(tx, request), _in_play(tx, request, duel_id, lock=False)
    return None if queries.deal_of(tx, duel.guild_id, duel.id) else tries.rules_of(server)


def next_hand(tx: Transaction, request: Request, duel_id: int, number: int) -> Frame:
    _server(tx, request)
    duel, user_id = _in_play(tx, request, duel_id, lock=True), request.user_id
    if (deal := queries.deal_of(tx, duel.guild_id, duel.id)) is None:
        raise RefusedError(phrase("That took me too long. Please click again."))
    if (go := queries.try_of(tx, duel.guild_id, duel.id, user_id)) is None:
        queries.add_try(tx, go := Try(duel.guild_id, duel.id, user_id, request.now_ms))
        queries.end_cooldown(tx, _asking(duel.rival_of(user_id), user_id))  # they are willing
    return tries.deal_next(tx, request, go, deal, number, is_duel=True)


@on_played
def _mark(tx: Transaction, played: Round) -> list[str]:
    """Leave the result to the chore, which sees both tries even if they finish at one instant."""
    if go := tries.mark(tx, played, is_duel=True):
        chores.ask(tx, Chore(Kind.DUEL, go.contest, go.guild_id))
    return []


def settle(tx: Transaction, duel_id: int, now_ms: int) -> Match | None:
    duel = queries.duel(tx, duel_id, lock=True)
    return _settled(tx, duel, now_ms) if duel else None


def _settled(tx: Transaction, duel: Duel, now_ms: int) -> Match:
    """End a locked duel if both have finished, or its day has passed."""
    match = _match(tx, duel)
    if duel.stage is not Stage.OPEN:
        return match
    done = {side: go for side, go in enumerate(match.goes) if go and go.is_finished}
    if len(done) == 2:
        first, second = ((go.net, go.score) for go in done.values())
        _decide(tx, duel, Ending.PLAYED, None if first == second else int(second > first), now_ms)
    elif now_ms < duel.ends_ms:
        return match
    elif done and match.go_of(duel.second_user_id) and _is_forfeit(tx, duel, min(done), now_ms):
        # Or whoever was losing could walk away.
        _decide(tx, duel, Ending.FORFEIT, min(done), now_ms)
    else:
        _end(tx, duel, Ending.LAPSED)
    return _match(tx, duel)


def _is_forfeit(tx: Transaction, duel: Duel, winner: int, now_ms: int) -> bool:
    """Say whether the one who did not finish could have, and the one who did may win."""
    guild_id, loser_id = duel.guild_id, duel.user_ids[1 - winner]
    return (
        settings.of_server(tx, guild_id).duels
        and not duel.course.excused
        and not access.is_barred(tx, guild_id, loser_id, now_ms)
        and not eligibility.banned_among(tx, guild_id, duel.user_ids, now_ms)
    )


@hooks.on_settings
def _excuse(tx: Transaction, request: Request, old: Settings, new: Settings) -> None:
    """New roles for play may shut someone out in mid-duel, so nobody forfeits one that is open."""
    if new.roles and new.roles != old.roles:
        for duel in queries.lock_open_duels(tx, request.place.guild_id):
            duel.course.excused = True
            queries.save_duel(tx, duel)


def _decide(tx: Transaction, duel: Duel, ending: Ending, winner: int | None, now_ms: int) -> None:
    for side, user_id in enumerate(duel.user_ids):
        more = Record(int(winner == side), int(winner == 1 - side), int(winner is None))
        queries.add_to_record(tx, duel.guild_id, user_id, duel.rival_of(user_id), more)
    duel.course.winner = winner
    if winner is not None and ending is Ending.PLAYED:
        feat = Feat(duel.guild_id, duel.user_ids[winner], Deed.DUEL_WON, now_ms)
        duel.course.news = hooks.report(tx, feat)
    _end(tx, duel, ending)


def _end(tx: Transaction, duel: Duel, ending: Ending) -> None:
    duel.stage, duel.course.ending = Stage.OVER, ending
    queries.save_duel(tx, duel)
    chores.ask(tx, _chore(duel))


def take_ping(tx: Transaction, duel_id: int) -> bool:
    """Say whether the invitation may ping, which it then never may again."""
    duel = queries.duel(tx, duel_id, lock=True)
    if not (duel and duel.course.pings):
        return False
    duel.course.pings = False
    queries.save_duel(tx, duel)
    return True


def note_invitation(tx: Transaction, posted: Duel, message_id: int) -> None:
    if duel := queries.duel(tx, posted.id, lock=True):
        duel.message_id = message_id
        queries.save_duel(tx, duel)
    elif message_id:  # one of the two has just been forgotten
        deletions.add(tx, Deletion(message_id, 0, posted.guild_id, posted.channel_id))


def note_told(tx: Transaction, duel_id: int, *, is_posted: bool) -> None:
    """A result that `is_posted` by itself takes the invitation's place."""
    if duel := queries.duel(tx, duel_id, lock=True):
        duel.stage = Stage.TOLD
        queries.save_duel(tx, duel)
        if is_posted:
            _delete_invitation(tx, duel)


def _delete_invitation(tx: Transaction, duel: Duel) -> None:
    if duel.message_id:
        deletions.add(tx, Deletion(duel.message_id, 0, duel.guild_id, duel.channel_id))


@hooks.on_forget
@contextmanager
def _call_off(tx: Transaction, request: Request) -> Iterator[None]:
    """Their duels go with them, and so must an invitation to one. Rivals keep their totals."""
    for each in queries.duels_of(tx, request.user_id):
        if each.stage is not Stage.TOLD and (duel := queries.duel(tx, each.id, lock=True)):
            _delete_invitation(tx, duel)
    queries.unname_rival(tx, request.user_id, -request.id)  # which is no user's, and never repeats
    yield


def in_words(record: Record) -> Phrase:
    if record.drawn:
        return phrase("{won} won, {lost} lost, {drawn} drawn", **record._asdict())
    return phrase("{won} won, {lost} lost", won=record.won, lost=record.lost)


@hooks.facts_of
def _facts(tx: Transaction, request: Request, user_id: int) -> Iterator[Fact]:
    record = queries.record_of(tx, request.place.guild_id, user_id)
    if any(record) and settings.of_server(tx, request.place.guild_id).duels:
        yield Fact(phrase("Duels"), in_words(record))
