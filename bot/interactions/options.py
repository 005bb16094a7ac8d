"""Slash command options that both command groups take."""

from typing import Any

from discord.app_commands import Range

from game import CHIP

Chips = Range[int, 1, 1_000_000_000]
ChipsOrNone = Range[int, 0, 1_000_000_000]


def settings_from(
    *, soft17: str | None, amounts: dict[str, int | None], **plain: object
) -> dict[str, Any]:
    """Turn the options that were given into fields of `Settings`."""
    given = plain | {"hit_soft_17": soft17 and soft17 == "Hit"}
    given |= {name: chips and chips * CHIP for name, chips in amounts.items()}
    return {name: value for name, value in given.items() if value is not None}
