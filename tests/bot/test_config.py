from pathlib import Path

import pytest
from dotenv import dotenv_values

from bot import config
from bot.owner import hosts, reaching
from bot.store.tables import Shards

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [*dotenv_values(EXAMPLE), "https_proxy", "no_proxy"]:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "line",
    ["DISCORD_TOKEN=a.b.c", 'export DISCORD_TOKEN = "Bot a.b.c" # mine', "discord_token=“a.b.c” "],
)
def test_env_is_read_however_it_was_saved(encoding, line):
    Path(".env").write_bytes(f"{line}\r\nDATABASE_URL=\r\nSHARD_COUNT=''\r\n".encode(encoding))
    assert config.load() == config.Config("a.b.c", "sqlite:///blackjack.db", None)


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=saved\nDATABASE_URL=postgres://u:${x}@db/x")
    monkeypatch.setenv("DISCORD_TOKEN", "exported")
    monkeypatch.setenv("DATABASE_URL", "")
    assert config.load() == config.Config("exported", "postgres://u:${x}@db/x", None)
    assert "exported" not in repr(config.load())


def test_saving_the_token_keeps_the_other_settings():
    Path(".env").write_text("DISCORD_TOKEN=\nSHARD_COUNT=8\nSHARD_IDS=0-2, 7\n", encoding="utf-16")
    config.save_token("a.b.c")
    assert (config.load().token, config.load().shards) == ("a.b.c", Shards(8, [0, 1, 2, 7]))


@pytest.mark.parametrize(
    ("count", "ids"), [("", "0"), ("0", ""), ("two", ""), ("2", "2"), ("2", "1-0")]
)
def test_bad_shards_are_named(count, ids):
    Path(".env").write_text(f"SHARD_COUNT={count}\nSHARD_IDS={ids}")
    with pytest.raises(config.ConfigError, match="SHARD_"):
        config.load()


def test_sqlite_is_allowed_on_a_hosts_volume_only(monkeypatch, tmp_path):
    monkeypatch.setenv("RAILWAY_ENVIRONMENT", "production")
    monkeypatch.setenv("RAILWAY_VOLUME_MOUNT_PATH", str(tmp_path / "data"))
    hosts.check_disk(hosts.open_database("sqlite:///data/blackjack.db"))
    with pytest.raises(config.ConfigError, match="Railway, which wipes"):
        hosts.check_disk(hosts.open_database("sqlite:///blackjack.db"))


def test_the_example_file_sets_nothing():
    Path(".env").write_bytes(EXAMPLE.read_bytes())
    assert config.load() == config.Config("", "sqlite:///blackjack.db", None)


@pytest.mark.parametrize(
    ("given", "read"),
    [("https://Example.com/", "https://example.com"), ("http://[::1]:80/bj//", "http://[::1]/bj")],
)
def test_the_public_url_has_no_trailing_slash(monkeypatch, given, read):
    monkeypatch.setenv("PUBLIC_URL", given)
    assert config.load().public_url == read


@pytest.mark.parametrize(
    "lines",
    [
        "PORT=http",
        "PORT=65536",
        "METRICS_PORT=80\nPORT=80",
        "LOG_LEVEL=loud",
        "PUBLIC_URL=example.com",
        "PUBLIC_URL=https://me:hunter2@example.com",
        "PUBLIC_URL=https://example.com/?a=1",
        "PUBLIC_URL=https://example.com:port",
        "HTTPS_PROXY=http://me:hunter2/x@127.0.0.1:3128",
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(lines):
    Path(".env").write_text(lines)
    with pytest.raises(config.ConfigError, match=f"^{lines.partition('=')[0]} must") as refused:
        reaching.proxy_for(config.load())
    assert "hunter2" not in str(refused.value)


def test_the_image_warns_of_sqlite_that_is_on_no_volume(monkeypatch):
    database = hosts.open_database("sqlite:////blackjack.db")
    assert hosts.disk_warning(database) == ""
    monkeypatch.setenv("BLACKJACK_IMAGE", "1")
    assert "-v blackjack:/data" in hosts.disk_warning(database)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_password_keeps_its_accents(encoding):
    url = "postgres://u:pässwörd€@db/x"
    Path(".env").write_bytes(f"DATABASE_URL={url}\r\n".encode(encoding))
    assert config.load().database_url == url


def test_a_line_that_powershell_appended_is_read():
    Path(".env").write_bytes(b"DISCORD_TOKEN=a.b.c\r\n" + "PORT=80\r\n".encode("utf-16-le"))
    assert (config.load().token, config.load().port) == ("a.b.c", 80)


def test_a_file_that_is_not_text_is_refused_and_left_alone():
    picture = (EXAMPLE.parent / "docs/table.png").read_bytes()[:5_000]
    Path(".env").write_bytes(picture)
    for use in (config.load, lambda: config.save_token("a.b.c")):
        with pytest.raises(config.ConfigError, match="cannot be read as text"):
            use()
    assert Path(".env").read_bytes() == picture


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("Токен моего бота, никому не показывать", "cp1251"),
        ("ボットのトークンです", "cp932"),
        ("Schlüssel", "cp850"),
        ("ボットのトークンです", "utf-16-le"),
    ],
)
def test_a_comment_may_be_in_any_code_page(comment, encoding):
    Path(".env").write_bytes(f"# {comment}\r\nDISCORD_TOKEN=a.b.c\r\n".encode(encoding))
    assert config.load().token == "a.b.c"
