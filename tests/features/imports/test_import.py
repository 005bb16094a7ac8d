import csv
import gzip
import io
import json
from concurrent.futures import BrokenExecutor
from random import Random

import pytest

from bot.features.imports import commands, exporting, json_text, rows
from bot.features.imports import rules as importing
from bot.turns import Limit, Turns
from tests.support.events import Event
from tests.support.rigging import sql
from tests.support.room import private

ANN, BEN = 158598123456789123, 1258598123456789321
BOTH = {ANN: 150_000, BEN: 2_550}
UNBELIEVABOAT = [
    {"rank": "1", "user_id": str(ANN), "cash": 500, "bank": 1000, "total": 1500},
    {"rank": "2", "user_id": str(BEN), "cash": 25.5, "bank": 0, "total": 25.5},
]


@pytest.fixture(autouse=True)
def columns_are_the_files_own_words(interpreter):
    yield
    theirs = {"wallet", "cash", "bank", "total", "rank", "gems", "xp", "balance", "in_play", "net"}
    interpreter.escaped = [text for text in interpreter.escaped if text not in theirs]


def upload(text):
    return "balances.csv", text if isinstance(text, bytes) else text.encode()


async def test_doubtful_rows_are_named_and_nothing_is_imported(room):
    lines = [f"{ANN};1", "1.58598E+18;1", "158598123456789000;1", f"{ANN};2", "@everyone;1"]
    amounts = ["1,500", "Infinity", "0.0001", "1.500.5"]
    lines += [f"{BEN + n};{amount}" for n, amount in enumerate(amounts)]
    said = await room.admin("import", file=upload("\n".join(["id;total", *lines[:6]])))
    assert [line.split(": ")[1][:22] for line in said.splitlines()[1:]] == [
        *["a spreadsheet seems to"] * 2,
        "this id is in row 2 to",
        "that is not a Discord ",
        "that could mean two am",
    ]
    assert "Row 3, `1.58598E+18`" in said
    said = await room.admin("import", file=upload("\n".join(["id;total", *lines[6:]])))
    assert all(part in said for part in ("3 rows", "not an amount", "two decimals", "two amounts"))
    assert sql(room.database, "SELECT * FROM import_parts") == []


async def test_a_file_that_cannot_be_read_says_why(room, monkeypatch):
    monkeypatch.setattr(rows, "MAX_ROWS", 2)
    monkeypatch.setattr(json_text, "MAX_VALUES", 25)
    for text, why in [
        (b"x" * (10 * 2**20 + 1), "at most 10 MB"),
        (f"id,total\n{ANN},1\n{BEN},1\n{BEN + 1},1", "100,000 rows"),
        (b"PK\x03\x04", "workbook"),
        (Random(1).randbytes(2_000), "can't read that file as text"),
        ("name,cash\nann,5", "no Discord user ids"),
        ('{"ann": {"cash": 5}}', "no Discord user ids"),
        (f"id,name\n{ANN},ann", "no amounts"),
        (f"INSERT INTO eco VALUES ({ANN},5);", "neither JSON nor a table"),
        (b"SQLite format 3\0" + bytes(100), "SQLite database"),
        (gzip.compress(b"id,total"), "compressed"),
        (f'```json\n{{"{ANN}": 5}}\n```', "code fence"),
        (json.dumps({BEN: {ANN: {"balance": 5}, "jackpot": 9}}), "has none for this one"),
        (f'{{"{ANN}": {"9" * 5_000}}}', "thousands of digits"),
        ("[" * 30, "nesting"),
        ("[[[[[[1]]]]]]" * 5, "1,000,000 values"),
        ("id,total" + "," * 1_000, "columns"),
        ("id,total,Total\n", "Two columns"),
        ("id,total\n\n", "no rows"),
        ('[{"id": 1,\n', "broken at line 2"),
        (f"id,total\n{ANN},1,500", "Row 2 has more cells"),
        (f'id,total,name\n{ANN},1,"ann\n{BEN},1,ben', "Row 2 can't be read"),
    ]:
        assert why in await room.admin("import", file=upload(text))
    monkeypatch.setattr("discord.Attachment.read", lambda _: (_ for _ in ()).throw(OSError))
    assert "couldn't fetch" in await room.admin("import", file=upload("x"))


@pytest.mark.on_both_databases
async def test_an_import_is_previewed_then_set_through_the_ledger_once(room, monkeypatch):
    monkeypatch.setattr(importing, "PART", 2)
    await room.deal("10 9", dealer="10 8")
    file = upload(f"user_id,balance\n{room.alice.id},5000\n{room.bob.id},-7\n{ANN},25.5")
    preview = await room.manager.slash(room.channel, "blackjack-admin import", file=file)
    assert "New bankrolls: 2 · changed: 1 · already so: 0 · chips in all: +4,025.5" in private(
        preview
    )
    assert f"{room.alice.mention} 1,000 → **5,000**" in private(preview)
    assert ("1 negative" in private(preview), room.bankroll(room.alice)) == (True, 900)
    confirm = preview.response.components[0]["components"][0]["custom_id"]
    assert "Manage Server" in private(*await room.press((room.bob, confirm)))
    await room.manager.click(preview.response, label="Import")
    assert private(preview) == "The bankrolls are imported."
    await room.all_stay()
    assert "confirmed already" in private(*await room.press((room.manager, confirm)))
    assert (room.bankroll(room.alice), room.bankroll(room.bob)) == (5_100, 0)
    await room.confirm("import", file=file)
    assert "bankroll 5,000" in room.line(room.alice)
    entries = sql(room.database, "SELECT count(*) FROM ledger")
    await room.confirm("import", file=file)
    assert sql(room.database, "SELECT count(*) FROM ledger") == entries
    assert "imported bankrolls: 3 in all" in await room.admin("log")


async def test_an_import_that_is_cut_short_finishes_after_a_restart(room, monkeypatch):
    monkeypatch.setattr(importing, "PART", 1)
    real, parts = importing.apply_part, iter([True])

    def fail_after_one(tx, *more):
        if not next(parts, False):
            raise ConnectionError
        return real(tx, *more)

    with monkeypatch.context() as patch:
        patch.setattr(importing, "apply_part", fail_after_one)
        said = await room.confirm("import", file=upload(json.dumps(UNBELIEVABOAT)))
        assert ("under way" in said, len(sql(room.database, "SELECT * FROM wallets"))) == (True, 1)
    await room.restart(down_s=6)
    assert dict(sql(room.database, "SELECT user_id, balance FROM wallets")) == BOTH


async def test_an_import_that_nobody_confirms_is_deleted(room):
    await room.admin("import", file=upload(json.dumps(UNBELIEVABOAT)))
    await room.wait(3 * 3_600)
    for table in ("imports", "import_parts", "import_files"):
        assert sql(room.database, f"SELECT * FROM {table}") == []


async def test_an_export_is_safe_in_a_spreadsheet_and_imports_as_it_is(room, monkeypatch):
    monkeypatch.setattr(exporting, "MAX_ROWS", 2)
    for name in ("=HYPERLINK(1)", 'a;"-1+1'):
        await room.ask(room.member(name), "daily")
    await room.deal("10 9", dealer="10 8")
    answer = await room.manager.slash(room.channel, "blackjack-admin export")
    files = [await each.attachments[0].read() for each in (answer.response, *answer.followups)]
    cells = [row for raw in files for row in csv.reader(io.StringIO(raw.decode("utf-8-sig")))]
    assert cells[1] == [f'="{room.alice.id}"', "", "1000", "100", "0"]
    assert [cells[2][1], cells[4][1]] == ["'=HYPERLINK(1)", "a;'\"-1+1"]
    assert "changed: 0 · already so: 2" in await room.admin("import", file=upload(files[0]))
    assert "exported" in await room.admin("log")


def labels(result):
    return [part.get("label") for row in result.response.components for part in row["components"]]


async def previewed(room, file):
    text = file if isinstance(file, str) else json.dumps(file)
    return await room.manager.slash(room.channel, "blackjack-admin import", file=upload(text))


def picker(shown):
    return shown.response.components[1]["components"][0]


async def pick(room, shown, *names):
    values = [each["value"] for each in picker(shown)["options"] if each["label"] in names]
    return await room.manager.select(shown.response, values, custom_id=picker(shown)["custom_id"])


@pytest.mark.on_both_databases
async def test_the_preview_names_its_columns_and_others_can_be_picked_after_a_restart(room):
    await room.ask(room.alice, "daily")
    shown = await previewed(room, {room.alice.id: {"xp": 7, "wallet": 100, "bank": 50, "gems": 3}})
    assert "Read from: `wallet` + `bank`\nLeft out: `gems`, `xp`." in private(shown)
    assert ("1,200 → **150**" in private(shown), labels(shown)[0]) == (True, "Import")
    assert [each["label"] for each in picker(shown)["options"] if each["default"]] == [
        "wallet",
        "bank",
    ]
    first = shown.response.components[0]["components"][0]["custom_id"]
    await room.start()
    await room.restart()
    await pick(room, shown, "bank", "gems")
    assert "Read from: `bank` + `gems`" in private(shown)
    assert "out of date" in private(*await room.press((room.manager, first)))
    assert room.bankroll(room.alice) == 1_200
    await room.manager.click(shown.response, label="Import")
    assert room.bankroll(room.alice) == 53
    assert sql(room.database, "SELECT * FROM import_files") == []


async def test_a_column_that_cannot_be_read_can_be_left_out(room):
    await room.start()
    shown = await previewed(room, {room.alice.id: {"wallet": "1.2k", "bank": 50}})
    assert ("`1.2k`" in private(shown), "Import" in labels(shown)) == (True, False)
    forged = picker(shown)["custom_id"].replace("import-columns", "import")
    assert "Nothing more was done" in private(*await room.press((room.manager, forged)))
    await pick(room, shown, "bank")
    await room.manager.click(shown.response, label="Import")
    assert room.bankroll(room.alice) == 50


async def test_the_preview_warns_of_whatever_is_not_as_it_seems(room):
    people = [
        {"guild_id": room.guild.id, "user_id": ANN, "cash": 1.239},
        {"guild_id": room.guild.id, "user_id": BEN},
        {"guild_id": BEN + 1, "user_id": ANN, "cash": 9},
    ]
    said = private(await previewed(room, {"users": people, "page": 1, "total_pages": 3}))
    for part in ("of 3 pages", "Other servers'", f"id: <@{BEN}>", "1 amount is rounded", "1.24"):
        assert part in said
    said = private(await previewed(room, f"id,cash,bank\n{ANN},,5\n{BEN},1,2"))
    assert "1 person has an empty column" in said
    said = private(await previewed(room, people[2:]))
    assert "another server's" in said and "**9**" in said


async def test_a_preview_is_its_own_servers_alone(room):
    shown = await previewed(room, {ANN: {"wallet": 1, "bank": 2}})
    ids = [part["custom_id"] for row in shown.response.components for part in row["components"]]
    home = room.guild, room.channel
    room.guild = room.env.create_guild()
    room.channel = room.guild.create_text_channel("cards")
    stranger = room.member("Stranger")
    room.role("Boss", stranger, manage_guild=True)
    await room.slash(stranger, "start")
    for each in ids:
        data = {"custom_id": each, "component_type": 3, "values": ["0"]}
        answer = room.send(stranger, data)
        await room.env.settle()
        assert "Nothing more was done" in private(answer)
    room.guild, room.channel = home
    await room.manager.click(shown.response, label="Import")
    assert private(shown) == "The bankrolls are imported."


@pytest.mark.on_both_databases
async def test_a_bet_not_yet_dealt_comes_back_before_an_import(room):
    await room.start()
    await room.bet(room.alice, "all")
    shown = await previewed(room, {room.alice.id: 100})
    assert f"their new bankroll: {room.alice.mention}" in private(shown)
    await room.manager.click(shown.response, label="Import")
    assert (private(shown), room.bankroll(room.alice)) == ("The bankrolls are imported.", 100)
    assert sql(room.database, "SELECT worth FROM wallets") == [(10_000,)]


async def test_a_solo_hand_shelters_nothing_from_an_import(room):
    while not sql(room.database, "SELECT * FROM wallets WHERE worth > balance"):  # no blackjack
        await room.admin("set", player=room.alice, amount=1_000)
        await room.slash(room.alice, "play", bet="500")
    await room.confirm("import", file=upload(json.dumps({room.alice.id: 100})))
    assert sql(room.database, "SELECT balance, worth FROM wallets") == [(10_000, 10_000)]


@pytest.mark.on_both_databases
async def test_a_hand_at_a_shared_table_is_named_and_set_once_it_settles(room):
    await room.deal("10 9", "10 9", dealer="10 8", bet="500")
    file = upload(json.dumps({room.alice.id: 100, room.carol.id: 7}))
    assert f"still in play: {room.alice.mention}" in await room.confirm("import", file=file)
    assert room.bankroll(room.carol) == 7
    versions = sql(room.database, "SELECT version FROM tables")
    await room.wait(5)
    assert sql(room.database, "SELECT version FROM tables") == versions
    await room.all_stay()
    await room.wait(3)
    assert (room.bankroll(room.alice), room.bankroll(room.bob)) == (100, 1_500)
    assert sql(room.database, "SELECT * FROM imports") == []


async def test_an_import_that_the_last_release_left_half_done_carries_on(room):
    where = {"server": room.guild.id, "who": room.manager.id}
    sql(room.database, "INSERT INTO imports VALUES (5, :server, 1, 502, :who)", **where)
    sql(room.database, "INSERT INTO import_parts VALUES (5, 500, :rows)", rows=json.dumps(BOTH))
    chore = "INSERT INTO chores VALUES ('import', :server, :server, 1, 1, 0, 0)"
    sql(room.database, chore, server=room.guild.id)
    await room.restart()
    assert dict(sql(room.database, "SELECT user_id, balance FROM wallets")) == BOTH


async def test_a_server_has_room_for_only_so_many_bankrolls_and_previews(room, monkeypatch):
    monkeypatch.setattr(importing, "MAX_WALLETS", 3)
    waiting = await previewed(room, {ANN: 1, BEN: 1})
    assert "at most 3 bankrolls" in private(await previewed(room, {ANN + 1: 1, BEN + 1: 1}))
    await room.manager.click(waiting.response, label="Import")
    for _ in range(5):
        assert labels(await previewed(room, {ANN: 2, BEN: 2}))[0] == "Import"
    assert sql(room.database, "SELECT count(*) FROM import_parts") == [(3,)]


async def test_a_reader_that_dies_or_is_busy_is_explained(room, monkeypatch):
    def die(*_):
        raise BrokenExecutor

    file = upload(json.dumps(UNBELIEVABOAT))
    with monkeypatch.context() as patch:
        patch.setattr("bot.features.imports.reading.read", die)
        assert "was interrupted" in await room.admin("import", file=file)
    assert "Import 2 bankrolls?" in await room.admin("import", file=file)
    monkeypatch.setattr(commands, "_turns", Turns(Limit(1, 0), Limit(1)))
    assert "reading other files" in await room.admin("import", file=file)


@pytest.mark.on_both_databases
async def test_a_manager_imports_and_exports_by_tapping_and_names_are_kept(room):
    await room.ask(room.alice, "daily")
    await room.start()
    assert "Manage Server" in private(*await room.press((room.bob, "bj:imports-page")))
    (page,) = await room.press((room.manager, "bj:imports-page"))
    text = f"id,name,balance\n{ANN},Zoë,5\n{room.alice.id},Someone else,6"
    for answer in ("Cancel", "Import"):
        form = await room.manager.click(page.response, label="Choose a file")
        await room.manager.submit_modal(form, {"file": upload(text)})
        assert f"<@{ANN}> `Zoë` – → **5**" in private(page)
        await room.manager.click(page.response, label=answer)
        assert sql(room.database, "SELECT * FROM import_names") == []
        assert room.bankroll(room.alice) == {"Cancel": 1_200, "Import": 6}[answer]
    (page,) = await room.press((room.manager, "bj:imports-page"))
    await room.manager.click(page.response, label="Export")
    lines = (await page.response.attachments[0].read()).decode().splitlines()
    assert sorted(line.split(",")[1] for line in lines[1:]) == ["Alice", "Zoë"]


async def set_to(room, amount, *members):
    await room.confirm("import", file=upload(json.dumps({each.id: amount for each in members})))


async def test_entrants_whose_first_bankroll_is_imported_still_start_their_event(room):
    await (event := Event(room)).open(3)
    await set_to(room, 700, *event.players)
    assert room.bankroll(event.players[0]) == 700
    room.guild.remove_member(event.players[2])
    await event.start()
    (room.channel,) = event.threads
    assert [each.mention in room.text for each in event.players] == [True, True, False]


@pytest.mark.on_both_databases
async def test_an_import_after_forget_me_gives_no_second_daily(room):
    await room.ask(room.alice, "daily")
    await room.forget(room.alice)
    await set_to(room, 700, room.alice, room.bob)
    assert "had today's chips" in await room.ask(room.alice, "daily")
    await room.ask(room.bob, "daily")
    assert (room.bankroll(room.alice), room.bankroll(room.bob)) == (700, 900)


async def test_a_stake_on_an_unreadable_table_holds_up_no_import(room):
    await room.admin("settings", turn_seconds=300)
    await room.deal("10 6", dealer="10 8", bet="300")
    sql(room.database, "UPDATE tables SET state = '{'")
    await set_to(room, 100, room.alice)
    await room.wait(5)
    assert room.bankroll(room.alice) == 100
    assert "every stake returned" in room.text
