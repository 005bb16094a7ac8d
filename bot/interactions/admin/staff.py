"""The gate before everything that only a server's managers and staff may do."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import Interaction

from bot.casino import access
from bot.interactions.call import Call, answering


@asynccontextmanager
async def as_staff(call: Call) -> AsyncIterator[Call]:
    # A server can show the commands to anyone, and a role can be lost before a button is clicked.
    call.gate = access.check_staff
    yield call


@asynccontextmanager
async def managing(interaction: Interaction) -> AsyncIterator[Call]:
    async with answering(interaction) as call, as_staff(call):
        yield call
