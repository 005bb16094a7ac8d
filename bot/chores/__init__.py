"""The handler of each kind of chore. `bot.background.chores` runs them."""

from functools import partial

from bot.background.chores import Handler
from bot.chores import events, imports, log_channel, panels, seasons, threads
from bot.chores.tools import Tools
from bot.store.chores import Kind


def handlers(tools: Tools) -> dict[Kind, Handler]:
    steps = {
        Kind.LOG: log_channel.post_next,
        Kind.EVENT: events.run,
        Kind.LOBBY: panels.keep_lobby,
        Kind.THREAD: threads.keep,
        Kind.IMPORT: imports.apply,
        Kind.SEASON: seasons.turn,
        Kind.CROWN: seasons.pass_crown,
    }
    return {kind: partial(step, tools) for kind, step in steps.items()}
