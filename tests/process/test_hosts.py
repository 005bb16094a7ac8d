"""No Docker engine is needed: these run what each host would, by the project's own files."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib

from tests.support.bot_process import ROOT
from tests.support.discord_server import TOKEN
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
    command = [sys.executable, "-S", "-m", "bot", "--version"]
    said = subprocess.check_output(command, cwd=ROOT, env={})
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert said.decode().split() == ["blackjack-bot", project["version"]]


def test_herokus_button_asks_for_the_token_and_starts_the_procfiles_worker_on_postgres():
    manifest = json.loads((ROOT / "app.json").read_text())
    process = (ROOT / "Procfile").read_text().partition(":")[0]
    assert {name: dynos["quantity"] for name, dynos in manifest["formation"].items()} == {
        process: 1
    }
    assert [name for name, setting in manifest["env"].items() if setting["required"]] == [
        "DISCORD_TOKEN"
    ]
    assert manifest["addons"][0]["plan"].startswith("heroku-postgresql:")


async def test_a_panel_runs_one_file_from_an_unpacked_folder(server, bots, tmp_path):
    for name in ("bot", "game"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("app.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    path = bots.environment()["PYTHONPATH"].replace(f"{os.pathsep}{ROOT}", "")
    # -S hides the requirements. It hides the loopback too, so this run is given no token.
    bare = bots.launch(sys.executable, "-S", "app.py", PYTHONPATH=path, DISCORD_TOKEN="")
    assert await asyncio.to_thread(bare.wait, 60) == 1
    assert "pip install -r requirements.txt" in bots.log

    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    channel = server.channel()
    await bots.start(sys.executable, "app.py", PYTHONPATH=path, DISCORD_TOKEN="", DATABASE_URL="")
    await server.slash(
        channel, 1, "blackjack start", decks=5, container="List", money=1000, players=1
    )
    await channel.shows("Place a bet")
    await server.click(channel, 1, "100")
    await channel.shows("▶")
    assert (tmp_path / "blackjack.db").exists()


def test_start_bat_has_windows_line_ends_and_every_label_that_it_jumps_to():
    script = (ROOT / "start.bat").read_bytes().decode("ascii")
    assert script.count("\n") == script.count("\r\n")
    assert set(re.findall(r"goto (\w+)", script)) == set(re.findall(r"^:(\w+)", script, re.M))
