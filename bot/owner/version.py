"""Which release this is."""

import tomllib
from importlib import metadata
from pathlib import Path

_PROJECT = Path(__file__).parents[2] / "pyproject.toml"


def version() -> str:
    # Heroku runs the checkout without installing it, and an editable install's record goes stale.
    if _PROJECT.is_file():
        project = tomllib.loads(_PROJECT.read_text(encoding="utf-8")).get("project", {})
        if project.get("name") == "blackjack-bot":
            return str(project["version"])
    return metadata.version("blackjack-bot")
