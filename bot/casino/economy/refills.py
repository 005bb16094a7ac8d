"""When someone's next free chips come. The claim and all advice about it share this one check.

A wallet keeps the instant at which its last claim runs out. The next opens then, whatever becomes
of the server's time zone, and covers at least one whole day more. So changing the zone neither
gives an extra claim nor shortens the time that a streak has.
"""

from typing import NamedTuple

from bot.casino import days, settings, streaks
from bot.casino.markup import countdown
from bot.store.transaction import Transaction
from bot.store.wallets import Wallet
from game.money import CHIP, whole_chips
from game.words import Chips, Phrase, phrase

_LONGEST_CLAIM_MS = 50 * 3_600_000  # one that lasts longer was made by a clock that was wrong


class Refill(NamedTuple):
    amount: int  # 0 where daily chips are turned off
    opens_ms: int | None  # None if they can be claimed now
    streak: int  # days in a row, counting this one
    lasts_until_ms: int = 0  # once it is claimed
    barred: Phrase | None = None  # why its owner cannot claim here now, if that was asked

    @property
    def can_be_claimed(self) -> bool:
        return bool(self.amount) and not (self.opens_ms or self.barred)

    @property
    def advice(self) -> Phrase:
        if self.barred:
            return self.barred
        if not self.amount:
            return phrase("This server gives no daily chips, but a manager can give some.")
        if self.opens_ms:
            return phrase("The next daily chips come {when}.", when=countdown(self.opens_ms))
        return phrase("`/blackjack daily` gives {amount} more.", amount=Chips(self.amount))


def next_refill(tx: Transaction, guild_id: int, wallet: Wallet | None, now_ms: int) -> Refill:
    server = settings.of_server(tx, guild_id)
    zone = server.zone
    today = days.number(zone, now_ms)
    until_ms, streak = (wallet.daily_until_ms, wallet.daily_streak) if wallet else (0, 0)
    if until_ms > now_ms + _LONGEST_CLAIM_MS:
        until_ms = days.ends_ms(zone, today - 1)
    last_day = days.number(zone, until_ms - 1)
    if streak and not streaks.is_unbroken(tx, zone, last_day, today):
        streak = 0
    step = max(whole_chips(server.daily // 4), CHIP)
    return Refill(
        amount=min(server.daily + streak * step, server.best_daily),
        opens_ms=until_ms if until_ms > now_ms else None,
        streak=streak + 1,
        lasts_until_ms=days.ends_ms(zone, max(today, last_day + 1)),
    )
