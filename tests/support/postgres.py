"""A throwaway PostgreSQL cluster, started from the installed binaries."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg


def find_binaries():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self):
        self._binaries, self._numbers = find_binaries(), count()
        self._folder = Path(tempfile.mkdtemp(prefix="blackjack-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port, self.data = free_port(), self._folder / "data"

    def __enter__(self):
        self._run("initdb", "--auth=trust", "--username=blackjack", "--encoding=UTF8", "--no-sync")
        rules = self.data / "pg_hba.conf"  # only the role `guarded` has its password checked
        rules.write_text("host all guarded 127.0.0.1/32 scram-sha-256\n" + rules.read_text())
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [self._binaries / program, "-D", self.data, *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)

    def start(self):
        # Twenty connections, as on the smallest hosted plans.
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c max_connections=20"
        log, give_up = self._folder / "log", time.monotonic() + 30
        while True:
            try:
                return self._run("pg_ctl", "start", "--wait", "--log", log, "--options", options)
            except subprocess.CalledProcessError as error:
                # After a crash, the old server's processes can hold its memory or its port awhile.
                if time.monotonic() > give_up:
                    raise RuntimeError(log.read_text()[-2000:]) from error
                time.sleep(0.1)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    @contextmanager
    def frozen(self):
        """Stop every process of the server, so that connections stay open and nothing answers."""
        parent = (self.data / "postmaster.pid").read_text().split()[0]
        os.kill(int(parent), signal.SIGSTOP)
        children = subprocess.check_output(["pgrep", "-P", parent], text=True).split()
        try:
            _signal_all(children, signal.SIGSTOP)
            yield
        finally:
            _signal_all([*children, parent], signal.SIGCONT)

    def url(self, name):
        return f"postgres://blackjack:hunter2@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


def _signal_all(processes, number):
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(int(process), number)
