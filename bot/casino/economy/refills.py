"""When someone's next free chips come. The claim and all advice about it share this one check."""

from typing import NamedTuple

from bot.casino import settings
from bot.casino.markup import countdown
from bot.store.retention import DAY_MS
from bot.store.transaction import Transaction
from bot.store.wallets import Wallet
from game.money import CHIP, whole_chips
from game.words import Chips, Phrase, phrase


class Refill(NamedTuple):
    amount: int  # 0 where daily chips are turned off
    opens_ms: int | None  # None if they can be claimed now
    streak: int  # days in a row, counting this one

    @property
    def advice(self) -> Phrase:
        if not self.amount:
            return phrase("This server gives no daily chips, but a manager can give some.")
        if self.opens_ms:
            return phrase("The next daily chips come {when}.", when=countdown(self.opens_ms))
        return phrase("`/blackjack daily` gives {amount} more.", amount=Chips(self.amount))


def next_refill(tx: Transaction, guild_id: int, wallet: Wallet | None, now_ms: int) -> Refill:
    server, days_ago = settings.of_server(tx, guild_id), 2
    if wallet:
        days_ago = now_ms // DAY_MS - wallet.daily_day
    # A claim dated past tomorrow was made by a clock that was wrong.
    opens_ms = (wallet.daily_day + 1) * DAY_MS if wallet and -1 <= days_ago <= 0 else None
    streak = wallet.daily_streak if wallet and days_ago <= 1 else 0
    step = max(whole_chips(server.daily // 4), CHIP)
    return Refill(min(server.daily + streak * step, server.best_daily), opens_ms, streak + 1)
