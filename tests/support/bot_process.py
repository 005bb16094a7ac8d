"""Run `python -m bot` as a real process against the loopback Discord."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import aiohttp

from bot.features import registry  # noqa: F401 (so that an audit can read every mode of table)
from tests.support.discord_server import TOKEN

ROOT = Path(__file__).parents[2]
# What Python prints for a worker whose parent we killed in the instant of starting it.
_NEVER_STARTED = re.compile(
    r'Traceback .*\n  File "<string>".*\n(?:  File ".*multiprocessing/spawn.py".*\n|    .*\n)+'
    r"EOFError: Ran out of input\n"
)


class Bots:
    """Starts processes in one folder, and kills whatever is left of them at the end."""

    def __init__(self, server, folder, url):
        self.server, self.folder, self.url = server, Path(folder), url
        self._log = self.folder / "bot.log"
        self._started, self._clock = [], {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._started:
            process.kill()
            process.wait()

    @property
    def log(self):
        return _NEVER_STARTED.sub("", self._log.read_text())

    def step_clock(self, seconds):
        """Put the time of day out for every process started since this was first called."""
        file, draft = self.folder / "clock", self.folder / "clock.new"
        draft.write_text(str(seconds))
        draft.replace(file)
        self._clock = {"CLOCK_STEP_FILE": str(file)}

    def environment(self, **settings):
        return (
            {
                "PATH": os.environ["PATH"],
                "PYTHONPATH": os.pathsep.join(
                    [str(Path(__file__).with_name("loopback")), str(ROOT)]
                ),
                "LOOPBACK_PORT": str(self.server.port),
                "DISCORD_TOKEN": TOKEN,
                "DATABASE_URL": self.url,
            }
            | self._clock
            | settings
        )

    def launch(self, *command, stdin=subprocess.DEVNULL, **settings):
        if (environment := self.environment(**settings))["DISCORD_TOKEN"]:
            # Either of these would let it find the real Discord.
            assert not {"-S", "-I", "-E"} & set(command), "that flag skips the loopback"
            assert "loopback" in environment["PYTHONPATH"]
        with self._log.open("a") as log:
            process = subprocess.Popen(
                command or [sys.executable, "-m", "bot"],
                cwd=self.folder,
                env=environment,
                stdin=stdin,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._started.append(process)
        return process

    async def prints(self, process, pattern, within_s=60):
        async with asyncio.timeout(within_s):
            while not (found := re.search(pattern, self.log)):
                assert process.poll() is None, self.log
                await asyncio.sleep(0.05)
        return found

    async def logins(self, count, *processes):
        async with asyncio.timeout(60):
            while self.server.gateway.logins < count:
                assert all(process.poll() is None for process in processes), self.log
                await asyncio.sleep(0.01)

    async def start(self, *command, **settings):
        logins, process = self.server.gateway.logins, self.launch(*command, **settings)
        await self.logins(logins + 1, process)
        return process

    async def stop(self, process, how=signal.SIGKILL):
        process.send_signal(how)
        return await asyncio.to_thread(process.wait, 5)

    async def run(self, *arguments, **settings):
        """Run a command to its end, and return its status and all that it printed."""
        result = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-m", "bot", *arguments],
            cwd=self.folder,
            env=self.environment(**settings),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=60,
        )
        return result.returncode, result.stdout + result.stderr


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def becomes(port, status, **parts):
    async with asyncio.timeout(30):
        while True:
            found, body = await get(port, "/healthz")
            if found == status and all(
                f'"{k}": {str(v).lower()}' in body for k, v in parts.items()
            ):
                return
            await asyncio.sleep(0.1)
