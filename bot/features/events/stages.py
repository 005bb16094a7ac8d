"""Take an event from one stage to the next. Each step is one transaction, so none is done twice."""

from collections.abc import Callable
from typing import NamedTuple

from bot.casino import audit_log, settings
from bot.casino.access import who_can_play
from bot.casino.audit_log import Act, Details
from bot.casino.economy.bankrolls import ensure_wallet
from bot.features.events import heats
from bot.features.events.event import FORMAT, Event, Stage, changing
from bot.store import admission, ledger, panels, wallets
from bot.store.panels import Panel
from bot.store.transaction import Transaction
from game.money import MAX_MONEY
from game.rules import MAX_SEATS

Namer = Callable[[str, int, int | None], str]  # of a thread, by locale, event and heat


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


def advance(tx: Transaction, event_id: int, now_ms: int, name: Namer) -> None:
    if not (panel := panels.get(tx, event_id, lock=True)):
        return
    with changing(tx, panel, now_ms) as event:
        heats.note_results(tx, event)
        finished = all(event_table.result is not None for event_table in event.tables)
        if not event.is_over and any(heats.lacks_a_thread(tx, each) for each in event.tables):
            event.stage = Stage.NO_THREADS
        elif event.stage is Stage.SIGN_UP and now_ms >= event.due_ms:
            _begin(tx, panel, event, now_ms, name)
        elif event.stage is Stage.HEATS and finished:
            _after_the_heats(tx, panel, event, now_ms, name)
        elif event.stage is Stage.FINAL and finished and event.final:
            podium = (event.final.result or [])[:3]
            if _crown(tx, panel, event, event.final.winner, now_ms):
                event.podium = podium


def _begin(tx: Transaction, panel: Panel, event: Event, now_ms: int, name: Namer) -> None:
    entrants = who_can_play(tx, panel.guild_id, list(event.entrants), now_ms)
    count = -(-len(entrants) // MAX_SEATS)
    if not event.timed or len(entrants) < 2:
        event.stage = Stage.TOO_FEW if event.timed else Stage.LAPSED
    elif count == 1:
        event.stage = Stage.FINAL
        event.final = heats.seat(
            tx, panel, event, entrants, name(panel.locale, panel.id, None), now_ms
        )
    else:
        event.stage = Stage.HEATS
        event.heats = [
            heats.seat(
                tx, panel, event, entrants[n::count], name(panel.locale, panel.id, n + 1), now_ms
            )
            for n in range(count)
        ]


def _after_the_heats(tx: Transaction, panel: Panel, event: Event, now_ms: int, name: Namer) -> None:
    winners = {heat.winner for heat in event.heats}
    in_order = [user_id for user_id in event.entrants if user_id in winners]
    through = who_can_play(tx, panel.guild_id, in_order, now_ms)
    if len(through) > 1:
        event.stage = Stage.FINAL
        event.final = heats.seat(
            tx, panel, event, through, name(panel.locale, panel.id, None), now_ms
        )
    else:
        _crown(tx, panel, event, next(iter(through), None), now_ms)


def _crown(tx: Transaction, panel: Panel, event: Event, user_id: int | None, now_ms: int) -> bool:
    """End it, unless that must wait for the next season: the reset would take the prize away."""
    guild_id = panel.guild_id
    if user_id:
        if admission.read(tx, guild_id, user_id).season_is_ending:
            return False
        wallet = ensure_wallet(
            tx, guild_id, user_id, settings.of_server(tx, guild_id).money, now_ms
        )
        wallet.events_won += 1
        wallets.save_statistics(tx, wallet)
        if prize := min(event.prize, MAX_MONEY - wallet.balance):
            ledger.post(tx, wallet, ledger.Kind.PRIZE, now_ms, to_wallet=prize)
            paid = Details(Act.PRIZE, amount=prize, balance=wallet.balance)
            audit_log.record_own(tx, guild_id, now_ms, panel.locale, paid, user_id)
    event.stage, event.champion = Stage.OVER, user_id
    return True


def give_up(tx: Transaction, event_id: int, now_ms: int) -> None:
    """Nobody can sign up for one that has no message."""
    if panel := panels.get(tx, event_id, lock=True):
        with changing(tx, panel, now_ms) as event:
            event.stage = Stage.CANCELLED if event.stage is Stage.SIGN_UP else event.stage
