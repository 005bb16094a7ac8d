"""When someone's next free chips come. The claim and all advice about it share this one check."""

from typing import NamedTuple

from bot.casino import settings
from bot.casino.markup import countdown
from bot.store.database import Transaction
from bot.store.retention import DAY_MS
from bot.store.wallets import Wallet
from game.words import Chips, Phrase, phrase


class Refill(NamedTuple):
    amount: int  # 0 where daily chips are turned off
    opens_ms: int | None  # None if they can be claimed now

    @property
    def advice(self) -> Phrase:
        if not self.amount:
            return phrase("This server gives no daily chips, but a manager can give some.")
        if self.opens_ms:
            return phrase("The next daily chips come {when}.", when=countdown(self.opens_ms))
        return phrase("`/blackjack daily` gives {amount} more.", amount=Chips(self.amount))


def next_refill(tx: Transaction, guild_id: int, wallet: Wallet | None, now_ms: int) -> Refill:
    # A claim dated past tomorrow was made by a clock that was wrong.
    claimed = bool(wallet and 0 <= wallet.daily_day - now_ms // DAY_MS <= 1)
    opens_ms = (wallet.daily_day + 1) * DAY_MS if wallet and claimed else None
    return Refill(settings.of_server(tx, guild_id).daily, opens_ms)
