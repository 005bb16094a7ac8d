import csv
import io
import json
from random import Random

import pytest

from bot.features.imports import exporting, reading, rows
from bot.features.imports import rules as importing
from tests.support.rigging import sql
from tests.support.room import private

ANN, BEN = 158598123456789123, 1258598123456789321
BOTH = {ANN: 150_000, BEN: 2_550}
UNBELIEVABOAT = [
    {"rank": "1", "user_id": str(ANN), "cash": 500, "bank": 1000, "total": 1500},
    {"rank": "2", "user_id": str(BEN), "cash": 25.5, "bank": 0, "total": 25.5},
]


@pytest.mark.parametrize(
    "raw",
    [
        f"user_id,balance\n{ANN},1500\n{BEN},25.5",
        f'May\n\nID,Name,User ID,TOTAL\r\n1,"a, b",{ANN},"1,500"\r\n,,,\r\n2,b,{BEN},25.50',
        f"sep=;\nUser;Balance (€)\n<@{ANN}>;1.500 €\n'{BEN};25,5\n",
        f"discord id\tbalance\ttotal\n{ANN}\t1\t1 500\n{BEN}\t2\t$25.5\n".encode("utf-16"),
        json.dumps(UNBELIEVABOAT),
        json.dumps({"users": UNBELIEVABOAT, "total_pages": 1}).encode("utf-8-sig"),
        json.dumps({ANN: 1500, BEN: 25.5}),
        json.dumps([{"id": ANN, "Balance": 1500}, {"id": BEN, "Balance": "25.5"}]),
    ],
)
def test_files_are_read_as_people_save_them(raw):
    found = reading.read(raw if isinstance(raw, bytes) else raw.encode())
    assert (found.amounts, found.problems) == (BOTH, [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë Müller", "cp1252"),
        ("Michał Żółć", "cp1250"),
        ("Иван Петров", "cp1251"),
        ("Şükrü Ağa", "cp1254"),
        ("山田　太郎", "cp932"),
        ("꧁༒☬ Z̷̢̛a̸l̵ 😀", "utf-8"),
    ],
)
def test_names_in_any_code_page_do_not_hinder_an_import(name, encoding):
    text = f"id;name;total\r\n{ANN};{name};1500\r\n{BEN};{name};25,5\r\n"
    assert reading.read(text.encode(encoding)).amounts == BOTH


def test_a_true_id_that_ends_in_zeros_is_kept_among_many():
    text = "id,total\n" + "\n".join(f"{10**18 + 7_001 * n},5" for n in range(2_000))
    assert len(reading.read(text.encode()).amounts) == 2_000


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
    for text, why in [
        (b"x" * (10 * 2**20 + 1), "at most 10 MB"),
        (f"id,total\n{ANN},1\n{BEN},1\n{BEN + 1},1", "100,000 rows"),
        (b"PK\x03\x04", "workbook"),
        (Random(1).randbytes(2_000), "can't read that file as text"),
        ("name,cash\nann,5", "no header"),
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
    assert sql(room.database, "SELECT * FROM import_parts") == []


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
