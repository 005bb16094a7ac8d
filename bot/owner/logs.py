"""The log: its level, its format and a regular line that shows the bot to be alive."""

import asyncio
import logging
import sys
from collections import Counter

import discord
from prometheus_client import REGISTRY

from bot.owner.reaching import UNREACHABLE, describe

log = logging.getLogger(__name__)

SUMMARY_EVERY_S = 900
_PLAIN = logging.Formatter(
    "[{asctime}] [{levelname:<8}] {name}: {message}", "%Y-%m-%d %H:%M:%S", style="{"
)


def set_up(level: int) -> None:
    # Left to itself, discord.py colours anything written in a container, even to a file.
    on_a_terminal = sys.stderr and sys.stderr.isatty()
    formatter = discord.utils.MISSING if on_a_terminal else _PLAIN
    # The libraries' debugging lines hold interaction tokens and whole payloads.
    discord.utils.setup_logging(formatter=formatter, level=max(level, logging.INFO))
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("alembic").setLevel(max(level, logging.WARNING))
    logging.getLogger("discord.shard").addFilter(_shorten)


def _shorten(record: logging.LogRecord) -> bool:
    """An outage is no crash, and its traceback could hold a proxy's password."""
    if record.exc_info and isinstance(error := record.exc_info[1], UNREACHABLE):
        record.msg, record.args = f"{record.getMessage()} ({describe(error)})", None
        record.exc_info = None
    return True


async def summarise(every_s: float = SUMMARY_EVERY_S) -> None:
    """Log what has happened since the last summary, and once more when cancelled."""
    before = _totals()
    while True:
        try:
            await asyncio.sleep(every_s)
        finally:
            now = _totals()
            new, before = now - before, now
            log.info(
                "Summary: open tables %d, clicks %d, mean answer %d ms, pictures shed %d, "
                "Discord errors %d, database errors %d.",
                now["open_tables"],
                new["clicks_total"],
                1000 * new["answer_seconds_sum"] / (new["answer_seconds_count"] or 1),
                new["pictures_shed_total"],
                new["api_errors_total"],
                new["database_errors_total"],
            )


def _totals() -> Counter[str]:
    totals = Counter[str]()
    for family in REGISTRY.collect():
        for sample in family.samples:
            totals.update({sample.name.removeprefix("blackjack_"): sample.value})
    return totals
