import json

import pytest

from bot.features.imports import json_text, reading, rows
from bot.text.language import ENGLISH

HERE, THERE = 812345678901234567, 912345678901234568
ANN, BEN = 158598123456789123, 1258598123456789321
BOTH = {ANN: 150_000, BEN: 2_550}
UNBELIEVABOAT = [
    {"rank": "1", "user_id": str(ANN), "cash": 500, "bank": 1000, "total": 1500},
    {"rank": "2", "user_id": str(BEN), "cash": 25.5, "bank": 0, "total": 25.5},
]


def read(file, chosen=()):
    text = file if isinstance(file, str | bytes) else json.dumps(file)
    return reading.read(text if isinstance(text, bytes) else text.encode(), HERE, chosen)


def added(found):
    return [found.columns[place] for place in found.chosen]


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
    found = read(raw)
    assert (found.amounts, found.problems.count) == (BOTH, 0)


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
    assert read(text.encode(encoding)).amounts == BOTH


def test_a_true_id_that_ends_in_zeros_is_kept_among_many():
    text = "id,total\n" + "\n".join(f"{10**18 + 7_001 * n},5" for n in range(2_000))
    assert len(read(text).amounts) == 2_000


U, G = str(ANN), str(HERE)


@pytest.mark.parametrize(
    "file",
    [
        {U: {"wallet": 100, "bank": 50}},
        {U: {"balance": 100, "bank": 50}},
        {U: {"balance": 75, "bank": 75}},
        *({U: {name: 150, "level": 400}} for name in ("coins", "money", "bal", "cookies")),
        f"Id,UserId,CurrencyAmount\n7,{U},150",
        {"balances": {U: 150}},
        {"vault": 9, U: {"balance": 150}},
        {G: {U: {"balance": 150}}, THERE: {U: {"balance": 9}, BEN: {"balance": 9}}},
        {"1": {"MEMBER": {THERE: {U: {"balance": 9}}, G: {U: {"balance": 150}}}}},
        {
            "384734293238749": {
                "GLOBAL": {"schema_version": 1},
                "GUILD": {G: {"default_balance": 100}, THERE: {"max_balance": 9}},
                "USER": {U: {"balance": 9}},
                "MEMBER": {G: {U: {"name": "ann", "balance": 150, "created_at": 1600000000}}},
            }
        },
        {U: {"balance": 150.00000000000003}},
        f"id,total\n{U},149.99999999999997",
        {"users": [{"user_id": U, "cash": 100, "bank": 50}], "page": 1, "total_pages": 3},
        {U: {"wallet": 100, "bank": 50, "total": 150}},
        {U: {"wallet": 100, "bank": 50, "balance": 150}},
        {U: {"wallet": 75, "bank": 75, "savings": 0, "total_deposited": 900}},
        {U: {"wallet": 200, "bank": -50}},
        {U: {"wallet": 150, "bank": None}},
        {U: {"shells": 100, "bank": 50, "xp": 9000, "last_daily": 1700000000}},
        {U: {"coins": 150, "gold": 3, "total_earned": 900, "bankSpace": 5000, "bank_limit": 9}},
        {U: {"cash": 100, "bank": {"balance": 50, "limit": 999}, "stats": {"total": 7}}},
        {U: {"balance": {"wallet": 100, "bank": 50}, "inventory": {"gold": 7}, "pets": [1, 2]}},
        {U: {"rpg": {"wallet": 100, "bank": 50}, "xp": 900}},
        {U: {"balance": 150, "loans": {BEN: {"amount": 20}}, "friends": [BEN], "spouse": BEN}},
        {U: {"balance": 150, G: {"xp": 900}}},
        {U: {THERE: {"balance": 9}, G: {"balance": 150}}},
        {"wallets": {U: 100}, "banks": {U: 50}, "xp": {U: 900, BEN: 5}},
        {"users": {U: {"balance": 150}}, "backup": {U: {"balance": 9}}},
        {f"money_{G}_{U}": 100, f"bank_{G}_{U}": 50, f"money_{THERE}_{U}": 9},
        [{"ID": f"money_{U}", "data": 150}, {"ID": f"daily_{U}", "data": 1700000000000}],
        {f"{U}-{G}": {"coins": 150}},
        [{"guildId": server, "userId": U, "coins": n} for server, n in [(G, 150), (THERE, 9)]],
        [{"id": THERE, "members": [{"id": U, "bal": 9}]}, {"id": G, "members": {U: {"bal": 150}}}],
        {"guild_id": G, "exported_by": BEN, "data": {"rows": [{"id": U, "money": 150}]}},
        [{"user": {"id": U, "name": "ann"}, "balance": 150}],
        [{"who": U, "credits": 150}],
        [{"_id": {"$oid": "5f"}, "userID": {"$numberLong": U}, "coins": {"$numberInt": "150"}}],
        {"_default": {"1": {"id": ANN, "coins": 150}}},
        {"keys": [{"key": U, "value": {"balance": 150}}]},
        [[U, 150]],
        [[U, {"wallet": 100, "bank": 50}]],
        [["user_id", "cash", "bank"], [U, 100, 50]],
        f'{{"id": "{U}", "guild": "{G}", "cash": 150}}\n{{"id": "{U}", "guild": "{THERE}"}}\n',
        f"guild_id,user_id,wallet,bank\n{THERE},{U},9,9\n{G},{U},100,50",
        f"Server ID,{G}\n\nUser ID,Balance (cash),Balance (bank)\n{U},100,50",
        f"Spieler;Muscheln\n{U};150",
        f"{U},150",
        f"| id | balance |\n|---|---|\n| {U} | 🪙 150 |",
        {"accounts": {"a": {"owner": U, "potatoes": 150, "discriminator": "4821"}}},
        f"id,total\n{U},1.50E+02",
        f'// saved in May\n{{"{U}": 150}}',
        f"{U}: 150",
        f"id,total\n{U},{'0' * 60}150",
    ],
)
def test_balances_are_found_wherever_a_bot_keeps_them(file):
    found = read(file)
    assert (found.amounts, found.problems.count) == ({ANN: 15_000}, 0)


def test_every_column_of_numbers_is_offered_and_any_can_be_added():
    file = {U: {"name": "ann", "xp": 7, "gems": 3, "wallet": 100, "bank": 50, "vip": True}}
    assert read(file).columns == ["wallet", "bank", "gems", "xp"]
    found = read(file, [1, 2])
    assert (added(found), found.amounts) == (["bank", "gems"], {ANN: 5_300})


def test_a_column_that_only_a_late_row_has_is_added():
    file = {10**18 + 7 * n: {"wallet": 1} for n in range(1, 500)} | {U: {"wallet": 1, "bank": 2}}
    assert read(file).amounts[ANN] == 300


def test_money_that_cannot_be_read_is_not_passed_over_for_another_column():
    found = read({U: {"wallet": "1.2k", "bank": 50}})
    assert [problem.text for problem in found.problems.first] == ["1.2k"]


@pytest.mark.parametrize(
    ("file", "cell"),
    [
        (f'{{"{U}": 1, "{U}": 2}}', U),
        ({U: 1, "12345": 2}, "12345"),
        ([{"id": U, "bal": 1}, {"id": "ben", "bal": 2}], "ben"),
        ([{"id": 1.585981234567891e17, "bal": 1}], "1.585981234567891e+17"),
        ([{"id": 1258598123456789200, "bal": 1}], "1258598123456789200"),
        ({U: 1, BEN: float("inf")}, "inf"),
        (f"id,total\n{U},1.23E+06", "1.23E+06"),
        ({U: 1, BEN: True}, "True"),
        ({U: {"wallet": 10**12, "bank": 10**12}}, str(10**12)),
        (f"id,total\n{U},{'0' * 200}5", "0" * 30),
    ],
)
def test_a_doubtful_row_is_named(file, cell):
    assert [problem.text for problem in read(file).problems.first] == [cell]


def test_rows_without_an_amount_or_an_id_are_named_and_the_rest_are_read():
    found = read({U: {"bal": 1}, BEN: {"xp": 5}, "undefined": {"bal": 9}, "prefix": {"is": "!"}})
    assert (found.amounts, found.skipped.first) == ({ANN: 100}, ["undefined", BEN])


@pytest.mark.parametrize(
    ("file", "limit"),
    [
        (b"[" * 21 + b"]" * 21, "nesting can be at most 20"),
        ([[1] * 10_000] * 100, "at most 1,000,000 values"),
        (b'// " ]\n{"\\"\\\\": ' + b"[" * 5_000, "nesting can be at most 20"),
        (b"[" + b"{}," * 100_000 + b"{}]", "at most 100,000 rows"),
        (b"id,total" + b"," * 99_000 + b"\n1,1" * 100_000, "at most 1,000 columns"),
        (b"id,total\n" + b'"\n",' * 50_000, "at most 1,000 columns"),
        ({U: {f"c{n}": 1 for n in range(1_001)}}, "at most 1,000 columns"),
        (b"id,total" + b"\n" * 2_000_000, "at most 100,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_is_refused_by_its_name(file, limit):
    assert limit in ENGLISH(read(file))


def test_a_file_at_the_limits_is_read(monkeypatch):
    monkeypatch.setattr(rows, "MAX_ROWS", 2)
    file = {U: 1500, BEN: 25.5}
    for _ in range(json_text.MAX_DEPTH - 1):
        file = {"[{": file}
    assert read(file).amounts == BOTH
    assert "rows" in ENGLISH(read({"a": {U: 1, BEN: 1}, "b": {BEN + 1: 1}}))
