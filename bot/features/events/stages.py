"""Take an event from one stage to the next. Each step is one transaction, so none is done twice."""

import math
from collections.abc import Collection
from typing import NamedTuple

from bot.casino import audit_log, settings
from bot.casino.access import who_can_play
from bot.casino.audit_log import Act, Details
from bot.casino.economy.bankrolls import ensure_wallet
from bot.features.events import heats, series
from bot.features.events.event import FORMAT, Event, EventTable, Stage, changing
from bot.store import admission, eligibility, ledger, panels, wallets
from bot.store.panels import Panel
from bot.store.transaction import Transaction
from game.money import MAX_MONEY
from game.rules import MAX_SEATS

_PODIUM = 3
_LATEST_START_MS = 3_600_000  # after which a weekly event has been missed


class Progress(NamedTuple):
    panel: Panel
    event: Event
    heats: list[heats.Standings]
    final: heats.Standings | None


def progress(tx: Transaction, event_id: int) -> Progress | None:
    if not (panel := panels.get(tx, event_id)):
        return None
    event = FORMAT.from_text(panel.state)
    played = [heats.standings(tx, each) for each in event.heats]
    final = heats.standings(tx, event.final) if event.final else None
    return Progress(panel, event, played, final)


def advance(tx: Transaction, event_id: int, now_ms: int, checked: Collection[int]) -> list[int]:
    """Take any step that is due, or else return those whom Discord must be asked about first.

    Nobody goes through or wins on old news, so each must be among those just `checked`.
    """
    if not (panel := panels.get(tx, event_id, lock=True)):
        return []
    with changing(tx, panel, now_ms) as event:
        heats.note_results(tx, event)
        if event.is_over:
            return []
        if any(heats.lacks_a_thread(tx, each) for each in event.tables):
            event.stage = Stage.NO_THREADS
        elif event.stage is Stage.SIGN_UP:
            return _start_if_due(tx, panel, event, now_ms, checked)
        elif all(each.result is not None for each in event.tables):
            finish = _after_the_final if event.final else _after_the_heats
            return finish(tx, panel, event, now_ms, checked)
    return []


def _seatable(tx: Transaction, guild_id: int, user_ids: list[int], now_ms: int) -> list[int]:
    ranked = eligibility.ranked_among(tx, guild_id, user_ids, now_ms)
    return who_can_play(tx, guild_id, ranked, now_ms)


def _start_if_due(
    tx: Transaction, panel: Panel, event: Event, now_ms: int, checked: Collection[int]
) -> list[int]:
    """Nobody is left out on old news either: they may be back, or only have been imported."""
    if now_ms < event.due_ms:
        return []
    ranked = eligibility.ranked_among(tx, panel.guild_id, event.entrants, now_ms)
    if unchecked := [each for each in event.entrants if each not in (*ranked, *checked)]:
        return unchecked
    if _goes_ahead(tx, panel, event, now_ms):
        _begin(tx, panel, event, now_ms)
    return []


def _goes_ahead(tx: Transaction, panel: Panel, event: Event, now_ms: int) -> bool:
    """Call off a weekly event that has been missed, and quietly remove one that nobody joined."""
    if not event.series_id:
        return True
    missed = 0 < event.due_ms < now_ms - _LATEST_START_MS  # a manager's Start makes it due at 0
    if event.entrants or not missed:
        series.note_turnout(tx, event.series_id, now_ms, anyone=bool(event.entrants))
    if not event.entrants:
        panels.take_down(tx, panel)
    elif missed:
        event.stage = Stage.MISSED
    return bool(event.entrants) and not missed


def _begin(tx: Transaction, panel: Panel, event: Event, now_ms: int) -> None:
    entrants = _seatable(tx, panel.guild_id, list(event.entrants), now_ms)
    count = math.ceil(len(entrants) / MAX_SEATS)
    if not event.timed:
        event.stage = Stage.LAPSED
    elif len(entrants) < 2:
        event.stage = Stage.TOO_FEW
    elif count == 1:
        event.stage, event.final = Stage.FINAL, heats.seat(tx, panel, event, entrants, now_ms)
    else:
        event.stage = Stage.HEATS
        event.heats = [
            heats.seat(tx, panel, event, entrants[n::count], now_ms, heat=n + 1)
            for n in range(count)
        ]


def qualifier(tx: Transaction, guild_id: int, heat: EventTable, now_ms: int) -> int | None:
    """Say who goes through: its winner, or the next in line if they can no longer play."""
    return next(iter(_seatable(tx, guild_id, heat.contenders, now_ms)), None)


def _after_the_heats(
    tx: Transaction, panel: Panel, event: Event, now_ms: int, checked: Collection[int]
) -> list[int]:
    qualifiers = [qualifier(tx, panel.guild_id, heat, now_ms) for heat in event.heats]
    # Those passed over too, in case they have come back.
    concerned = [
        user_id
        for heat, chosen in zip(event.heats, qualifiers, strict=True)
        for user_id in heat.contenders[: heat.contenders.index(chosen) + 1 if chosen else None]
    ]
    if unchecked := _unchecked(event, concerned, checked):
        return unchecked
    through = [user_id for user_id in event.entrants if user_id in qualifiers]
    if len(through) > 1:
        event.stage, event.final = Stage.FINAL, heats.seat(tx, panel, event, through, now_ms)
    elif not _season_is_ending(tx, panel):
        _crown(tx, panel, event, next(iter(through), None), now_ms)
    return []


def _after_the_final(
    tx: Transaction, panel: Panel, event: Event, now_ms: int, checked: Collection[int]
) -> list[int]:
    assert event.final
    if _season_is_ending(tx, panel):
        return []
    scores = event.final.result or []
    finalists = [score.user_id for score in scores]
    if unchecked := _unchecked(event, finalists, checked):
        return unchecked
    ranked = eligibility.ranked_among(tx, panel.guild_id, finalists, now_ms)
    champion = next((each for each in event.final.contenders if each in ranked), None)
    placed = [score for score in scores if score.user_id in ranked]
    event.podium = sorted(placed, key=lambda score: score.user_id != champion)[:_PODIUM]
    event.unranked = [each for each in finalists[:_PODIUM] if each not in ranked]
    _crown(tx, panel, event, champion, now_ms)
    return []


def _unchecked(event: Event, user_ids: list[int], checked: Collection[int]) -> list[int]:
    return [each for each in user_ids if each and each not in checked and event.checks_members]


def _season_is_ending(tx: Transaction, panel: Panel) -> bool:
    """The crown then waits for the next season, since the reset would take the prize away."""
    return admission.read(tx, panel.guild_id, 0).season_is_ending


def _crown(tx: Transaction, panel: Panel, event: Event, user_id: int | None, now_ms: int) -> None:
    event.stage, event.champion = Stage.OVER, user_id
    if not user_id:
        return
    guild_id, event.podium_due_ms = panel.guild_id, now_ms
    wallet = ensure_wallet(tx, guild_id, user_id, settings.of_server(tx, guild_id).money, now_ms)
    wallet.events_won += 1
    wallets.save_statistics(tx, wallet)
    event.prize = min(event.prize, MAX_MONEY - wallet.balance)
    if event.prize:
        ledger.post(tx, wallet, ledger.Kind.PRIZE, now_ms, to_wallet=event.prize)
        paid = Details(Act.PRIZE, amount=event.prize, balance=wallet.balance)
        audit_log.record_own(tx, guild_id, now_ms, panel.locale, paid, user_id)


def note_podium_posted(tx: Transaction, event_id: int, now_ms: int) -> None:
    if panel := panels.get(tx, event_id, lock=True):
        with changing(tx, panel, now_ms) as event:
            event.podium_due_ms = 0


def give_up(tx: Transaction, event_id: int, now_ms: int) -> None:
    """Nobody can sign up for one that has no message."""
    if panel := panels.get(tx, event_id, lock=True):
        with changing(tx, panel, now_ms) as event:
            if event.stage is Stage.SIGN_UP:
                event.stage = Stage.CANCELLED
                series.note_turnout(tx, event.series_id, now_ms, anyone=bool(event.entrants))


def shut_out(tx: Transaction, event_id: int, now_ms: int) -> None:
    """End one whose channel is no longer for play."""
    if panel := panels.get(tx, event_id, lock=True):
        with changing(tx, panel, now_ms) as event:
            if not event.is_over:
                event.stage = Stage.OUTSIDE
