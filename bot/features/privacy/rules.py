"""A player's control over their own play and data, in every server at once."""

from collections.abc import Iterator
from contextlib import ExitStack

from bot.casino import audit_log, hooks, settings
from bot.casino.markup import date
from bot.casino.requests import RefusedError, Request
from bot.casino.table.frame import Frame
from bot.casino.table.lifecycle import at_tables_of
from bot.casino.table.loaded import LoadedTable
from bot.ids import Action, confirming
from bot.store import aliases, eligibility, erasure, tables, users, wallets
from bot.store.aliases import Trace
from bot.store.retention import DAY_MS
from bot.store.transaction import Transaction
from game.words import Phrase, joined, phrase

TRACE_DAYS = 90


def _what_it_costs(tx: Transaction, request: Request) -> Iterator[Phrase]:
    held = wallets.all_of(tx, request.user_id, lock=False)
    if any(wallet.in_play for wallet in held):
        yield phrase(
            "A hand that you hold stays as it is, and may lose. A bet not yet dealt comes back."
        )
    # A tournament's chips are kept under its table's id.
    rows = (tables.get_open(tx, wallet.scope, lock=False) for wallet in held)
    if any(row and not row.is_solo for row in rows):
        yield phrase("You lose your place in any tournament that you are playing.")


def break_question(tx: Transaction, request: Request, length_ms: int) -> Phrase:
    """Say what a break of this length would do."""
    asked = phrase(
        "This locks you out of Blackjack in every server until {time}. Nobody can shorten it.",
        time=date(request.now_ms + length_ms),
    )
    return joined(asked, *_what_it_costs(tx, request))


def take_break(
    tx: Transaction, request: Request, length_ms: int, *, confirmed: bool = False
) -> tuple[int, list[Frame]]:
    """Lock the user out, and return when that ends and the tables that they left.

    A break cannot be undone, so a long one, or one that costs something, is asked about first.
    """
    until_ms = request.now_ms + length_ms
    if (current_ms := users.break_until_ms(tx, request.user_id)) > until_ms:
        raise RefusedError(
            phrase(
                "Your break already runs until {time}, and can't be shortened.",
                time=date(current_ms),
            )
        )
    if not confirmed and (any(_what_it_costs(tx, request)) or length_ms > DAY_MS):
        raise RefusedError(
            break_question(tx, request, length_ms),
            *confirming(phrase("Begin my break"), Action.BREAK, request.user_id, length_ms),
        )
    users.extend_break(tx, request.user_id, until_ms)

    def leave(loaded: LoadedTable) -> None:
        if loaded.table.has_a_place(request.user_id):
            loaded.table.leave(request.user_id)

    return until_ms, at_tables_of(tx, request.user_id, request.now_ms, leave)


def forget(tx: Transaction, request: Request) -> list[Frame]:
    """Erase the user, but for what would make this a way to gain chips or escape a bar."""

    def erase(loaded: LoadedTable) -> None:
        loaded.table.forget(request.user_id)

    with ExitStack() as features:
        for forgetting in hooks.on_forget.functions:
            features.enter_context(forgetting(tx, request))
        frames = at_tables_of(tx, request.user_id, request.now_ms, erase)
    eligibility.unname_bans(tx, request.user_id)
    held = wallets.all_of(tx, request.user_id, lock=True)
    for wallet in held:
        if not tables.get(tx, wallet.scope, lock=False):  # a tournament's chips are worth nothing
            opening = min(wallet.worth, settings.of_server(tx, wallet.scope).money)
            trace = Trace(opening, wallet.daily_day, wallet.daily_shift_ms)
            until_ms = request.now_ms + TRACE_DAYS * DAY_MS
            aliases.leave_trace(tx, wallet.scope, wallet.user_id, trace, until_ms)
    audit_log.forget(tx, request.user_id)
    scopes = [wallet.scope for wallet in held]
    cleaned = [frame.table_id for frame in frames if frame.scene]
    erasure.erase_user(tx, request.user_id, scopes, cleaned)
    return frames
