"""What one folder adds to the bot: commands, buttons, chores and listeners."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.background.chores import Again
from bot.background.tools import Tools
from bot.casino import access
from bot.casino.requests import RefusedError
from bot.interactions.call import Call, answering
from bot.render.wording import UNKNOWN_BUTTON
from bot.store.chores import Chore, Kind

Handler = Callable[..., Coroutine[Any, Any, None]]
H = TypeVar("H", bound=Handler)
Command = app_commands.Command[Any, ..., None]


@dataclass(slots=True)
class Feature:
    """A handler takes a `Call`, and then a command's options or the numbers in a button's id.

    With `staff` it is for a server's managers and staff alone. An `extra`, such as a hint, takes
    its turn among the others, and is refused under load so that moves come first.
    """

    chores: dict[Kind, Callable[[Tools, Chore], Awaitable[Again]]] = field(default_factory=dict)
    commands: list[Command] = field(default_factory=list)
    staff_commands: list[Command] = field(default_factory=list)
    buttons: dict[str, Handler] = field(default_factory=dict)
    listeners: dict[str, Handler] = field(default_factory=dict)

    def command(
        self, name: str, description: str, *, staff: bool = False, extra: bool = False
    ) -> Callable[[H], H]:
        """Add a subcommand of `/blackjack`, or for staff of `/blackjack-admin`."""

        def add(handler: H) -> H:
            guarded = _guarded(handler, staff=staff, extra=extra)

            @wraps(handler)  # discord.py reads the options from the handler's signature
            async def callback(interaction: discord.Interaction, **options: object) -> None:
                async with answering(interaction) as call:
                    await guarded(call, **options)

            command: Command = app_commands.command(name=name, description=description)(callback)
            (self.staff_commands if staff else self.commands).append(command)
            return handler

        return add

    def button(self, *actions: str, staff: bool = False, extra: bool = False) -> Callable[[H], H]:
        """Handle the buttons, menus and forms whose ids name one of these actions."""

        def add(handler: H) -> H:
            guarded = _guarded(handler, staff=staff, extra=extra)
            signature = inspect.signature(handler)

            async def press(call: Call, *numbers: int) -> None:
                try:
                    signature.bind(call, *numbers)
                except TypeError:
                    raise RefusedError(UNKNOWN_BUTTON) from None
                await guarded(call, *numbers)

            self.buttons |= dict.fromkeys(actions, press)
            return handler

        return add

    def listener(self, event: str) -> Callable[[H], H]:
        """Hear one of discord.py's events. The handler takes `Tools`, then the event's values."""

        def add(handler: H) -> H:
            self.listeners[event] = handler
            return handler

        return add


def _guarded(handler: Handler, *, staff: bool, extra: bool) -> Handler:
    async def guarded(call: Call, /, *numbers: int, **options: object) -> None:
        if staff:
            # Checked in each transaction: a server can show the commands to anyone, and a role
            # can be lost before a button is clicked.
            call.gate = access.check_staff
        if extra:
            async with call.as_an_extra():
                await handler(call, *numbers, **options)
        else:
            await handler(call, *numbers, **options)

    return guarded


def require(expected: object) -> None:
    """Refuse a button whose id holds a value that the bot never writes."""
    if not expected:
        raise RefusedError(UNKNOWN_BUTTON)
