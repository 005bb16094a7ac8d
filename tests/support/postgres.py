"""A throwaway PostgreSQL cluster, started from the installed binaries."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg


def find_binaries():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


class Postgres:
    def __init__(self):
        self._binaries, self._numbers = find_binaries(), count()
        self._folder = Path(tempfile.mkdtemp(prefix="blackjack-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        self._run("initdb", "--auth=trust", "--username=blackjack", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [self._binaries / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)

    def start(self):
        # Twenty connections, as on the smallest hosted plans.
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c max_connections=20"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "--options", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def url(self, name):
        return f"postgres://blackjack:hunter2@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)
