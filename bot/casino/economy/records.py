"""What a finished round leaves behind: history and statistics."""

import re
from dataclasses import dataclass

from bot.casino.requests import RefusedError, Request
from bot.casino.table import decisions
from bot.casino.table.decisions import Decision
from bot.casino.table.table import Played, Table
from bot.store import habits, history, retention, wallets
from bot.store.history import PlayRow
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from bot.store.wallets import Wallet
from game import Hand, Outcome, Rules, stored
from game.cards.card import unpack
from game.cards.hand import HandState
from game.dealer import insurance_winnings
from game.events import Settled
from game.view import HandView
from game.words import phrase

HISTORY_DAYS, LEDGER_DAYS = retention.HISTORY_DAYS, retention.LEDGER_DAYS
LOG_DAYS = retention.LOG_DAYS
PAGE_SIZE = 5


@dataclass(frozen=True, slots=True)
class _Record:
    rules: Rules
    dealer: str  # packed
    hands: list[HandState]
    bet: int
    decisions: list[Decision]
    net: int
    balance: int
    insurance: int = 0
    tournament: bool = False


_FORMAT = stored.Format(_Record, lambda data: decisions.upgrade_from_1(data["decisions"]))


@dataclass(frozen=True, slots=True)
class Play:
    """One player's part in one round."""

    table_id: int
    round: int
    at_ms: int
    rules: Rules
    tournament: bool
    dealer: HandView
    hands: list[HandView]
    bet: int
    insurance_won: int  # or lost
    decisions: list[Decision]
    net: int
    balance: int

    @property
    def id(self) -> str:
        return round_id(self.table_id, self.round)


def round_id(table_id: int, number: int) -> str:
    return f"{table_id:x}-{number}"


def read_round_id(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-7]?[0-9a-f]{1,15})-([0-9]{1,9})", text.strip(" `#").lower())
    if not found:
        raise RefusedError(phrase("That isn't a round id. `/blackjack history` shows yours."))
    return int(found[1], 16), int(found[2])


def keep_play(
    tx: Transaction, row: TableRow, table: Table, played: Played, wallet: Wallet, now_ms: int
) -> None:
    result, made = played
    record = _Record(
        rules=table.game.rules,
        tournament=not table.mode.for_bankroll,
        dealer=result.dealer,
        hands=result.hands,
        bet=result.bet,
        insurance=result.insurance,
        decisions=made,
        net=result.net,
        balance=wallet.balance,
    )
    text = _FORMAT.to_text(record)
    history.add_play(tx, PlayRow(now_ms, row.guild_id, row.id, result.round, wallet.user_id, text))
    # A hand that ended by itself does not show that its player is still in the server.
    by_itself = any(each.automatic for each in made) or (table.closed and not made)
    if guest := table.guests.get(wallet.user_id):
        wallet.name = guest.name
        if not by_itself:
            wallet.note_seen(guest.name, now_ms)
    _count(wallet, result, [decision.by_the_book for decision in made])
    wallets.save_statistics(tx, wallet)
    for decision in made if table.mode.for_bankroll else []:
        if habit := decisions.habit(decision, table.game.rules, result.bet):
            habits.add(tx, wallet.scope, wallet.user_id, habit)


def _count(wallet: Wallet, result: Settled, by_the_book: list[bool | None]) -> None:
    net = result.net
    wallet.net += net
    wallet.rounds += 1
    wallet.hands += len(result.hands)
    wallet.wins += sum(hand.winnings > 0 for hand in result.hands)
    wallet.pushes += sum(hand.outcome is Outcome.PUSH for hand in result.hands)
    wallet.decisions += len(by_the_book) - by_the_book.count(None)
    wallet.by_the_book += by_the_book.count(True)
    if net:
        wallet.streak = max(wallet.streak, 0) + 1 if net > 0 else min(wallet.streak, 0) - 1
    wallet.best_streak = max(wallet.best_streak, wallet.streak)
    wallet.worst_streak = min(wallet.worst_streak, wallet.streak)


def recent_plays(tx: Transaction, request: Request, page: int) -> tuple[list[Play], bool]:
    """Return one page of the user's rounds, newest first, and whether another follows."""
    skip = (page - 1) * PAGE_SIZE
    rows = history.recent_plays(tx, request.place.guild_id, request.user_id, skip, PAGE_SIZE + 1)
    if not rows:
        raise RefusedError(
            phrase("You have no rounds to show from the last {days} days here.", days=HISTORY_DAYS)
        )
    return [_read(row) for row in rows[:PAGE_SIZE]], len(rows) > PAGE_SIZE


def last_bet(tx: Transaction, request: Request) -> int | None:
    rows = history.recent_plays(tx, request.place.guild_id, request.user_id, 0, 100)
    made = (_FORMAT.from_text(row.record) for row in rows)
    return next((record.bet for record in made if not record.tournament), None)


def own_play(tx: Transaction, request: Request, table_id: int, number: int) -> Play:
    row = history.play_in(tx, table_id, number, request.user_id)
    if row is None or row.guild_id != request.place.guild_id:
        raise RefusedError(phrase("That round is not in your history here."))
    return _read(row)


def play_to_review(tx: Transaction, request: Request, wanted: str | None) -> Play:
    if wanted is None:
        return recent_plays(tx, request, 1)[0][0]
    return own_play(tx, request, *read_round_id(wanted))


def _read(row: PlayRow) -> Play:
    record = _FORMAT.from_text(row.record)
    dealer = HandView.of(Hand(unpack(record.dealer)), record.rules)
    return Play(
        table_id=row.table_id,
        round=row.round,
        at_ms=row.at_ms,
        rules=record.rules,
        tournament=record.tournament,
        dealer=dealer,
        hands=[HandView.of(Hand.from_state(hand), record.rules) for hand in record.hands],
        bet=record.bet,
        insurance_won=insurance_winnings(record.insurance, dealer.blackjack),
        decisions=record.decisions,
        net=record.net,
        balance=record.balance,
    )
