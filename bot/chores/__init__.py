"""The handler of each kind of chore. `bot.background.chores` runs them."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.background.chores import Again, Handler
from bot.chores import deletions, events, imports, log_channel, panels, pings, seasons, threads
from bot.chores.pruning import Pruner
from bot.chores.tools import Tools
from bot.store.chores import Chore, Kind


def handlers(tools: Tools) -> dict[Kind, Handler]:
    steps: dict[Kind, Callable[[Tools, Chore], Awaitable[Again]]] = {
        Kind.PING: pings.keep,
        Kind.DELETE: deletions.delete_all,
        Kind.PRUNE: Pruner(),
        Kind.LOG: log_channel.post_next,
        Kind.EVENT: events.run,
        Kind.LOBBY: panels.keep_lobby,
        Kind.THREAD: threads.keep,
        Kind.IMPORT: imports.apply,
        Kind.SEASON: seasons.turn,
        Kind.CROWN: seasons.pass_crown,
    }
    return {kind: partial(step, tools) for kind, step in steps.items()}
