"""Where play happens, and whose chips it uses."""

from dataclasses import dataclass
from enum import StrEnum


class Funds(StrEnum):
    BANKROLLS = "bankrolls"  # a server's, which last
    PERSONAL = "personal"  # one user's, wherever no server's apply
    TOURNAMENT = "tournament"  # handed out for one contest


class Venue(StrEnum):
    """Where a table is shown."""

    CHANNEL = "channel"  # or a thread that all can see
    PRIVATE_THREAD = "private thread"
    PRIVATE_ANSWER = "private answer"  # to its one player's own taps
    PUBLIC_ANSWER = "public answer"  # likewise, where the channel can watch

    @property
    def is_an_answer(self) -> bool:
        return self in (Venue.PRIVATE_ANSWER, Venue.PUBLIC_ANSWER)


@dataclass(frozen=True, slots=True)
class Bank:
    """One set of wallets. Its scope is the Discord id of whatever owns them, so none collide."""

    funds: Funds
    scope: int


@dataclass(frozen=True, slots=True)
class Place:
    guild_id: int  # or the user's own id, where it is `personal`
    channel_id: int
    personal: bool = False  # a DM, or anywhere that only the user has installed the app

    @property
    def bank(self) -> Bank:
        """Where the bankrolls of those who play here are kept."""
        return Bank(Funds.PERSONAL if self.personal else Funds.BANKROLLS, self.guild_id)

    def link(self, message_id: int | None = None) -> str:
        channel = f"https://discord.com/channels/{self.guild_id}/{self.channel_id}"
        return f"{channel}/{message_id}" if message_id else channel
