"""No Docker engine is needed: these run what each host would, by the project's own files."""

import asyncio
import json
import re
import shutil
import subprocess
import sys
import tomllib

from tests.support.bot_process import ROOT
from tests.support.postgres import free_port

DOCKERFILE = re.findall(r"^([A-Z]+) (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
IMAGE = dict(DOCKERFILE)  # the last of each instruction


def in_the_image(command, *arguments):
    program, *fixed = json.loads(command[command.index("[") :])
    return shutil.which(program, path=f"{sys.prefix}/bin"), *fixed, *arguments


def test_railway_accepts_the_image_and_a_released_volume_still_fits_it():
    assert "VOLUME" not in IMAGE
    assert (IMAGE["USER"], IMAGE["WORKDIR"]) == ("blackjack", "/data")
    assert "useradd --uid 1000 blackjack" in IMAGE["RUN"]


async def test_dokku_can_pass_the_procfile_to_the_entry_point_and_the_health_check_works(bots):
    settings = dict([IMAGE["ENV"].split("=")], HOST="127.0.0.1", PORT=str(free_port()))

    async def exit_of(*command):
        return await asyncio.to_thread(bots.launch(*command, **settings).wait, 60)

    assert await exit_of(*in_the_image(IMAGE["HEALTHCHECK"])) == 1
    worker = (ROOT / "Procfile").read_text().partition(":")[2].split()
    bot = await bots.start(*in_the_image(IMAGE["ENTRYPOINT"], *worker), **settings)
    assert await exit_of(*in_the_image(IMAGE["HEALTHCHECK"])) == 0
    await exit_of(*in_the_image(IMAGE["ENTRYPOINT"], "doctor"))
    await bots.prints(bot, "Discord accepts the token")


def test_a_checkout_that_is_not_installed_knows_its_version():
    # -S hides what is installed, as on Heroku, which installs only the requirements.
    said = subprocess.check_output([sys.executable, "-S", "-m", "bot", "--version"], cwd=ROOT)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert said.decode().split() == ["blackjack-bot", project["version"]]
