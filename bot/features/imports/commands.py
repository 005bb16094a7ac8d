"""The commands that bring bankrolls in from a file, and out to one."""

import asyncio
from functools import partial

from discord import Attachment
from discord.app_commands import describe

from bot.casino import access
from bot.casino.requests import RefusedError
from bot.features.imports import chore, exporting, reading, rows, words
from bot.features.imports import rules as importing
from bot.ids import Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.publisher.reply import CALL_TIMEOUT_S, DISCORD_ERRORS
from bot.render import components
from bot.render.layout import Upload
from bot.store.chores import Chore, Kind
from bot.text.commands import listed
from game.words import Phrase, phrase
from game.workers import worker_pool

feature = Feature(chores={Kind.IMPORT: chore.apply})

_QUICK_BYTES = 20_000
_one_large_file = asyncio.Lock()  # each takes a process, and a hundred megabytes


@feature.command(
    "import", listed("Set bankrolls from a file, after a preview"), staff=True, extra=True
)
@describe(file=listed("CSV, TSV or JSON with user_id, and balance or total"))
async def preview_import(call: Call, file: Attachment) -> None:
    await call.read(access.check_in_season)
    balances, say = await _read(await _download(file)), call.say
    if isinstance(balances, Phrase):
        raise RefusedError(balances)
    if balances.problems:
        await call.reply.tell(words.problems(say, balances.problems))
        return
    preview = await _stage(call, list(balances.amounts.items()))
    choice = components.confirmation(say, say("Import"), Action.IMPORT, call.request.id)
    await call.reply.tell(words.preview(say, balances, preview), choice)


async def _download(file: Attachment) -> bytes:
    if file.size > rows.MAX_BYTES:
        raise RefusedError(rows.TOO_LARGE)
    try:
        async with asyncio.timeout(CALL_TIMEOUT_S):
            return await file.read()
    except DISCORD_ERRORS:
        raise RefusedError(phrase("I couldn't fetch that file. Please try again.")) from None


async def _read(raw: bytes) -> reading.Balances | Phrase:
    if len(raw) < _QUICK_BYTES:
        return reading.read(raw)
    async with _one_large_file:
        pool = worker_pool(1)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, reading.read, raw)
        finally:
            pool.shutdown(wait=False)


async def _stage(call: Call, amounts: list[tuple[int, int]]) -> importing.Preview:
    await call.change(importing.begin, len(amounts))
    preview = importing.Preview()
    for start in range(0, len(amounts), importing.PART):
        part = dict(amounts[start : start + importing.PART])
        stage = partial(importing.stage, request=call.request, part=start, amounts=part)
        preview.add(await call.services.database.run_in_background(stage))
    return preview


@feature.button(Action.IMPORT, staff=True)
async def confirm_import(call: Call, import_id: int) -> None:
    await call.change(importing.confirm, import_id)
    guild_id = call.request.place.guild_id
    await call.services.chores.wait_for(Chore(Kind.IMPORT, guild_id, guild_id))
    if await call.read(importing.is_running):
        await call.announce(phrase("The import is under way, and will finish by itself."))
    else:
        await call.announce(phrase("The bankrolls are imported."))


@feature.command("export", listed("Get every bankroll as a CSV file"), staff=True, extra=True)
async def export(call: Call) -> None:
    await call.change(exporting.begin)
    lines: list[bytes] = []
    last_id = 0
    while batch := await call.read(exporting.lines_after, last_id):
        lines += batch.values()
        last_id = max(batch)
    files = list(exporting.files(lines))
    for number, data in enumerate(files, 1):
        text = phrase(
            "File {number} of {files}. `balance` includes chips in play, and "
            "`/blackjack-admin import` reads it back.",
            number=number,
            files=len(files),
        )
        await call.reply.tell(text, upload=Upload(f"bankrolls-{number}.csv", data))
