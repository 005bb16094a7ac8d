"""Old and small machines, and locked-down databases: the bot runs, or says first why it cannot."""

import os
import shutil
import sqlite3
import ssl
import subprocess
from contextlib import closing
from unittest import mock

import pytest
from packaging.requirements import Requirement

from bot.config import Config, ConfigError
from bot.owner import doctor, hosts
from bot.store.database import Database
from bot.store.errors import UnavailableError
from tests.support.bot_process import ROOT
from tests.support.postgres import Postgres
from tests.support.rigging import sql


def pins(system="linux", machine="x86_64", python="3.11"):
    place = {
        "sys_platform": system,
        "platform_machine": machine,
        "python_full_version": f"{python}.0",
    }
    listed = map(Requirement, (ROOT / "requirements.txt").read_text().splitlines())
    return {
        each.name: next(iter(each.specifier)).version
        for each in listed
        if not each.marker or each.marker.evaluate(place)
    }


@pytest.mark.parametrize(
    ("system", "machine", "wheels"),
    [
        ("linux", "x86_64", {"psycopg-binary", "uvloop"}),
        ("linux", "aarch64", {"psycopg-binary", "uvloop"}),
        ("darwin", "arm64", {"psycopg-binary", "uvloop"}),
        ("win32", "AMD64", {"psycopg-binary"}),
        ("win32", "ARM64", set()),
        ("linux", "armv7l", set()),
    ],
)
def test_a_machine_is_asked_only_for_the_wheels_that_exist_for_it(system, machine, wheels):
    assert pins(system, machine).keys() & {"psycopg-binary", "uvloop"} == wheels


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
def test_the_pinned_numpy_needs_no_recent_cpu(python):
    assert pins(python=python)["numpy"].startswith("2.3.")


async def test_a_hand_is_played_with_no_numpy_uvloop_or_libpq(server, bots, deal, tmp_path):
    (tmp_path / "numpy.py").write_text("import signal; signal.raise_signal(signal.SIGILL)")
    for missing in ("uvloop", "psycopg"):
        (tmp_path / f"{missing}.py").write_text("raise ImportError")
    path = f"{tmp_path}{os.pathsep}{bots.environment()['PYTHONPATH']}"
    await bots.start(PYTHONPATH=path)
    channel = await deal("10 9", "10 8")
    await server.click(channel, 1, "Stay")
    await channel.shows("**+100**")
    assert "This CPU is too old" in bots.log

    _, said = await bots.run("doctor", PYTHONPATH=path, DATABASE_URL="postgres://127.0.0.1/x")
    assert "FIX  NumPy does not load" in said and "apt install libpq5" in said


def test_an_old_sqlite_is_named_before_its_file_is_made(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    url, why = f"sqlite:///{tmp_path}/old.db", "has SQLite 3.34.1, and the bot needs 3.35"
    with pytest.raises(ConfigError, match=why):
        hosts.open_database(url)
    assert doctor.doctor(Config("", url, None), None) == 1
    assert why in capsys.readouterr().out and not list(tmp_path.iterdir())


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_a_role_that_may_not_create_tables_is_told_what_to_ask_for(bots, url):
    name = url.rpartition("/")[2]
    as_guest = url.replace("//blackjack:", f"//guest_{name}:")
    with closing(Database(url)) as owner:
        sql(owner, f"CREATE ROLE guest_{name} LOGIN")
        for command in ([], ["doctor"]):
            status, said = await bots.run(*command, DATABASE_URL=as_guest)
            assert (status, "GRANT CREATE ON SCHEMA public" in said) == (1, True), said
        sql(owner, f"GRANT CREATE ON SCHEMA public TO guest_{name}")
    await bots.start(DATABASE_URL=as_guest)


@pytest.fixture
def with_tls(postgres):
    """A server of its own, with a certificate that it signed itself."""
    with Postgres() as server:
        make = "openssl req -x509 -nodes -keyout server.key -out server.crt -subj /CN=127.0.0.1"
        subprocess.run(make.split(), cwd=server.data, check=True, capture_output=True)
        shutil.chown(server.data / "server.key", server.data.owner())
        (server.data / "postgresql.auto.conf").write_text("ssl = on")
        server.crash()
        server.start()
        yield server


def test_the_systems_root_certificates_are_the_ones_trusted(with_tls, monkeypatch):
    def connect(option, root):
        found = ssl.DefaultVerifyPaths(root, None, "", "", "", "")
        monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: found)
        with (
            mock.patch.dict(os.environ, clear=True),
            closing(Database(f"{with_tls.url('postgres')}?{option}")) as database,
        ):
            return sql(database, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")

    for option in ("sslrootcert=system", "sslaccept=strict"):
        assert connect(option, str(with_tls.data / "server.crt")) == [(True,)]
        with pytest.raises(UnavailableError, match="certificate verify failed"):
            connect(option, None)
