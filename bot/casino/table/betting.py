"""What the buttons for seats and bets do. Each bet names the round that it was drawn for."""

from typing import NamedTuple

from bot.casino import access
from bot.casino.economy.refills import next_refill
from bot.casino.markup import mentions
from bot.casino.requests import RefusedError, Request
from bot.casino.table import taps
from bot.casino.table.guest import Bet
from bot.casino.table.lifecycle import PLAY_SOLO
from bot.casino.table.loaded import LoadedTable
from bot.casino.table.modes.mode import ways_back
from bot.ids import Action, confirming
from bot.store import users
from bot.store.transaction import Transaction
from bot.store.wallets import Wallet
from game import BetError, Rules, explain
from game.amounts import parse_bet
from game.legality import objection_to_bet, too_poor
from game.money import CHIP, whole_chips
from game.words import Chips, Phrase, joined, phrase, plural

MAX_LUCKY_WORD = 32


class _Means(NamedTuple):
    wallet: Wallet  # which may not be open yet
    money: int  # what they could bet


def take_seat(loaded: LoadedTable, request: Request) -> None:
    loaded.table.mode.check_may_sit()
    if loaded.game.is_seated(request.user_id):
        raise RefusedError(phrase("You already have a seat."))
    _seat(loaded, request, _check_may_bet(loaded, request))


def _seat(loaded: LoadedTable, request: Request, means: _Means) -> None:
    money = loaded.open_wallet(means.wallet)
    loaded.table.seat(request.user_id, request.name, request.handle, money)
    users.note_visit(loaded.tx, request.user_id, loaded.row.id)


def _check_may_bet(loaded: LoadedTable, request: Request) -> _Means:
    table, user_id = loaded.table, request.user_id
    if not table.venue.is_an_answer:
        access.check_bot_can_post(request)
    wallet = loaded.admit(request)
    if table.thread:
        table.thread.check_admits(user_id)
    if table.is_ending:
        raise RefusedError(phrase("This table closes when this round ends."))
    held = [player.at_risk for player in table.game.players if player.id == user_id]
    if not held and not table.has_free_seat:
        raise RefusedError(
            phrase("Every seat is taken. You can join when one comes free."), PLAY_SOLO
        )
    money = wallet.balance + (0 if table.game.phase.in_round else sum(held))
    if money < table.game.rules.min_bet:
        raise too_poor_to_play(loaded.tx, request, wallet, table.game.rules)
    return _Means(wallet, money)


def too_poor_to_play(
    tx: Transaction, request: Request, wallet: Wallet, rules: Rules
) -> RefusedError:
    why = too_poor(wallet.balance, rules)
    if wallet.worth >= rules.min_bet:
        return RefusedError(joined(why, phrase("The rest of your chips are on another table.")))
    refill = next_refill(tx, request.place.guild_id, wallet, request.now_ms)
    return RefusedError(joined(why, refill.advice), *ways_back([refill]))


def _check_round(loaded: LoadedTable, request: Request, number: int) -> None:
    """A bet that just missed its round is good for the next, unless its maker was in that one."""
    game, guest = loaded.game, loaded.table.guests.get(request.user_id)
    played = guest.last_round if guest else 0
    if game.phase.in_round and played == game.rounds_dealt:
        raise RefusedError(phrase("The cards are already dealt, so that bet was not placed."))
    if not played < number <= game.rounds_dealt + 1:
        raise RefusedError(phrase("That was for an earlier round, so nothing changed."))


def purse(loaded: LoadedTable, request: Request, number: int) -> tuple[int, Rules]:
    """Say how much the user could bet, before they are asked to type an amount."""
    return _means(loaded, request, number).money, loaded.game.rules


def _means(loaded: LoadedTable, request: Request, number: int) -> _Means:
    _check_round(loaded, request, number)
    return _check_may_bet(loaded, request)


def tap(loaded: LoadedTable, request: Request, number: int, chips: int | None) -> Phrase | None:
    """Bet with one tap: so many chips, or with None the same as last time."""
    means, rules = _means(loaded, request, number), loaded.game.rules
    guest = loaded.table.guests.get(request.user_id)
    amount = chips * CHIP if chips is not None else guest.last_bet if guest else 0
    if chips is None and not amount:
        raise RefusedError(phrase("You have no earlier bet at this table. Choose an amount."))
    if amount == whole_chips(means.money) and not objection_to_bet(amount, means.money, rules):
        confirmed = Action.SOLO_ALL_IN if loaded.table.venue.is_an_answer else Action.ALL_IN
        raise RefusedError(
            plural(
                "That is your last chip. Bet it?",
                "That is all {count} of your chips. Bet them?",
                Chips(amount),
            ),
            *confirming(phrase("All in"), confirmed, loaded.row.id, number, amount // CHIP),
        )
    aside = _place(loaded, request, means, Bet(amount, str(request.id)))
    # A blackjack can end the round at the deal, and light the same button again.
    taps.note(loaded.table, request, taps.Under.STAKE, [number])
    return aside


def typed(
    loaded: LoadedTable, request: Request, number: int, text: str, lucky_word: str = ""
) -> Phrase | None:
    means, rules = _means(loaded, request, number), loaded.game.rules
    if len(lucky_word) > MAX_LUCKY_WORD:
        raise RefusedError(
            phrase("A lucky word has at most {most} characters.", most=MAX_LUCKY_WORD)
        )
    # Half an emoji cannot be hashed, and would stop the deal.
    lucky_word = lucky_word.encode(errors="replace").decode()
    amount = parse_bet(text, means.money, rules, decimal_comma=request.decimal_comma)
    bet = Bet(amount, str(request.id), lucky_word)
    aside = _place(loaded, request, means, bet)
    loaded.table.guests[request.user_id].tap = None  # whatever they tap next is a first tap
    return aside


def _place(loaded: LoadedTable, request: Request, means: _Means, bet: Bet) -> Phrase | None:
    """Return anything that the table cannot tell the player."""
    table, game, asides = loaded.table, loaded.game, []
    if objection := objection_to_bet(bet.amount, means.money, game.rules):
        raise BetError(objection)
    if not game.is_seated(request.user_id):
        _seat(loaded, request, means)
        if table.varied and not game.rounds_dealt and request.user_id != table.starter_id:
            rules = joined(
                *explain.summary(game.rules), between=" · "
            )  # they may have just changed
            asides.append(phrase("**This table:** {rules}", rules=rules))
    table.bet(request.user_id, bet)
    if game.phase.in_round:
        asides.append(
            phrase("The cards had just been dealt, so your bet waits for the next round.")
        )
    if bet.lucky_word and not game.dealer.shuffle_due:
        asides.append(
            phrase(
                "This shoe is already shuffled, so your lucky word waits for the next shuffle. "
                "It is in no proof if you leave, or the table closes, before then."
            )
        )
    return joined(*asides) if asides else None


def deal(loaded: LoadedTable, request: Request, number: int) -> None:
    table, game = loaded.table, loaded.game
    if game.phase.in_round or number != game.rounds_dealt + 1:
        raise RefusedError(phrase("That round has been dealt already."))
    table.mode.check_may_deal(table, loaded.row.id, request.user_id)
    if not game.is_seated(request.user_id) or request.user_id in table.yet_to_bet:
        _check_may_bet(loaded, request)
        raise RefusedError(phrase("Place a bet first."))
    if waiting := table.yet_to_bet:
        raise RefusedError(
            phrase(
                "Still waiting for a bet from {players}, or for the countdown.",
                players=mentions(waiting),
            )
        )
    taps.note(table, request, taps.Under.STAKE, [number])
    table.deal()
