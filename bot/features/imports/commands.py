"""The page and commands that bring bankrolls in from a file, and out to one."""

import asyncio
import base64
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from discord import Attachment, ui
from discord.app_commands import describe

from bot.casino import access
from bot.casino.requests import RefusedError
from bot.features.imports import chore, exporting, reading, rows, words
from bot.features.imports import rules as importing
from bot.features.imports.reading import Balances
from bot.features.imports.rules import BACK, CHOOSE_A_FILE
from bot.ids import TO_LOG, TO_SETTINGS, Action, Offer, custom_id
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.publisher.retries import CALL_TIMEOUT_S, DISCORD_ERRORS
from bot.render import components, forms
from bot.render.layout import Part, Rows, Upload
from bot.store.chores import Chore, Kind
from bot.text.commands import listed
from bot.turns import Limit, QueueFullError, Turns
from bot.workers import Worker, WorkerLostError
from game.words import Phrase, phrase

feature = Feature(chores={Kind.IMPORT: chore.apply})

DEADLINE_S = 60
_UPLOAD, _COLUMNS, _CANCEL, _EXPORT = "import-file", "import-columns", "import-cancel", "export"
_MOST_OPTIONS = 25
# One file at a time, from its download to its preview, so that only one is ever in memory.
_turns = Turns(Limit(1, 20), Limit(1, 2))


@feature.button(Action.IMPORTS_PAGE, staff=True)
async def show_page(call: Call) -> None:
    await call.read(call.gate)
    await _show_page(call, words.PAGE)


async def _show_page(call: Call, text: Phrase) -> None:
    await call.show(text, [CHOOSE_A_FILE, Offer(phrase("Export"), _EXPORT), TO_SETTINGS])


@feature.button(CHOOSE_A_FILE.action, staff=True)
async def ask_for_a_file(call: Call) -> None:
    await call.read(access.check_in_season)
    say = call.say
    field = forms.field(
        say("A file of balances"),
        say("Nothing changes until you confirm the preview."),
        ui.FileUpload(custom_id="file"),
    )
    await call.reply.ask(forms.form(say("Import bankrolls"), custom_id(_UPLOAD), field))


@feature.button(_UPLOAD, staff=True, extra=True)
async def preview_upload(call: Call) -> None:
    interaction = call.reply.interaction
    uploads = call.resolved("attachments")
    require(call.typed("file") in uploads)
    file = uploads[call.typed("file")]
    await _preview_file(
        call, file["size"], partial(interaction.client.http.get_from_cdn, file["url"])
    )


@feature.command(
    "import", listed("Set bankrolls from a file, after a preview"), staff=True, extra=True
)
@describe(file=listed("CSV, TSV or JSON with user ids and amounts"))
async def preview_import(call: Call, file: Attachment) -> None:
    await _preview_file(call, file.size, file.read)


async def _preview_file(call: Call, size: int, download: Callable[[], Awaitable[bytes]]) -> None:
    await call.read(access.check_in_season)
    if size > rows.MAX_BYTES:
        raise _refusal(rows.TOO_LARGE)
    async with _turn(call):
        try:
            async with asyncio.timeout(CALL_TIMEOUT_S):
                raw = await download()
        except DISCORD_ERRORS:
            raise _refusal(phrase("I couldn't fetch that file. Please try again.")) from None
        text, view = await _preview(call, raw)
    await call.reply.page(text, view)


@feature.button(_COLUMNS, staff=True, extra=True)
async def pick_columns(call: Call, import_id: int) -> None:
    picked = call.form.get(custom_id(_COLUMNS, import_id), [])
    require(picked and {*picked} <= {*map(str, range(_MOST_OPTIONS))})
    async with _turn(call):
        raw = await asyncio.to_thread(_unpack, await call.read(importing.file_of, import_id))
        text, view = await _preview(call, raw, [*map(int, picked)], replaces=import_id)
    await call.reply.page(text, view)


def _pack(raw: bytes) -> str:
    return base64.b64encode(zlib.compress(raw, 1)).decode()


def _unpack(packed: str) -> bytes:
    return zlib.decompress(base64.b64decode(packed))


@asynccontextmanager
async def _turn(call: Call) -> AsyncIterator[None]:
    try:
        async with _turns.take(call.guild_id):
            yield
    except QueueFullError:
        raise _refusal(phrase("I'm reading other files. Please try again in a moment.")) from None


def _refusal(why: Phrase) -> RefusedError:
    return RefusedError(why, CHOOSE_A_FILE, BACK)


async def _preview(
    call: Call, raw: bytes, chosen: Sequence[int] = (), *, replaces: int = 0
) -> tuple[str, Rows]:
    """Read a file, stage what it would set, and return the page that asks about it."""
    found, say, import_id = (
        await read_in_a_worker(raw, call.guild_id, chosen),
        call.say,
        call.request.id,
    )
    amounts = [] if found.problems.count else list(found.amounts.items())
    has_choices = len(found.columns) > 1
    if amounts or has_choices:
        packed = await asyncio.to_thread(_pack, raw) if has_choices else None
        await call.change(importing.begin, len(amounts), packed, replaces)
    picker = [_picker(call, found)] if has_choices else []
    if not amounts:
        return words.problems(say, found), Rows(
            components.offered(say, CHOOSE_A_FILE, BACK), picker
        )
    preview = await _stage(call, amounts, found.names)
    confirm = Offer(phrase("Import"), Action.IMPORT, (import_id,), "danger")
    buttons = components.offered(say, confirm, Offer(phrase("Cancel"), _CANCEL, (import_id,)))
    return words.preview(say, found, preview), Rows(buttons, picker)


async def read_in_a_worker(raw: bytes, guild_id: int, chosen: Sequence[int]) -> Balances:
    """Read in a process that ends with the job, which gives its memory back."""
    worker = Worker("import", Limit(1))
    try:
        found = await worker.run(
            partial(reading.read, raw, guild_id, chosen), deadline_s=DEADLINE_S
        )
    except WorkerLostError:
        found = phrase(
            "Reading that file took too long or too much memory, or was interrupted, so nothing "
            "was imported. Try again, or split it up."
        )
    finally:
        worker.stop()
    if isinstance(found, Phrase):
        raise _refusal(found)
    return found


async def _stage(
    call: Call, amounts: list[tuple[int, int]], names: dict[int, str]
) -> importing.Preview:
    run, preview = call.services.database.run_in_background, importing.Preview()
    for start in range(0, len(amounts), importing.PART):
        part = dict(amounts[start : start + importing.PART])
        stage = partial(
            importing.stage, request=call.request, part=start, amounts=part, names=names
        )
        preview.add(await run(stage))
    if not await run(lambda tx: importing.keep_if_there_is_room(tx, call.request, preview.opened)):
        raise _refusal(
            phrase(
                "A server can have at most {most} bankrolls, and this file's new ones don't fit. "
                "Leave out the people who have gone.",
                most=importing.MAX_WALLETS,
            )
        )
    return preview


def _picker(call: Call, found: Balances) -> Part:
    options = [
        {"value": str(place), "label": words.label(name), "default": place in found.chosen}
        for place, name in enumerate(found.columns[:_MOST_OPTIONS])
    ]
    return {
        "type": 3,
        "custom_id": custom_id(_COLUMNS, call.request.id),
        "placeholder": call.say("Columns to add up"),
        "options": options,
        "max_values": len(options),
    }


@feature.button(_CANCEL, staff=True)
async def cancel_import(call: Call, import_id: int) -> None:
    await call.change(importing.cancel, import_id)
    await _show_page(call, phrase("Nothing was changed."))


@feature.button(Action.IMPORT, staff=True)
async def confirm_import(call: Call, import_id: int) -> None:
    await call.change(importing.confirm, import_id)
    await call.services.chores.wait_for(Chore(Kind.IMPORT, call.guild_id, call.guild_id))
    outcome = words.outcome(await call.read(importing.still_to_set, import_id))
    await call.show(outcome, [TO_LOG, TO_SETTINGS])


@feature.button(_EXPORT, staff=True, extra=True)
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
        send = call.reply.page if number == 1 else call.reply.tell
        upload = Upload(f"bankrolls-{number}.csv", data)
        back = call.offering(BACK, TO_SETTINGS)
        await send(words.exported(number, len(files)), back, upload=upload)
