"""What the known hosts do to a disk and a database connection."""

import os
from pathlib import Path

from bot.config import ConfigError
from bot.store.database import Database
from bot.store.errors import StoreError

_MARKERS = {
    "DYNO": "a Heroku-style host",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "DOKKU_APP_TYPE": "Dokku",
    "K_SERVICE": "Cloud Run",
}


def open_database(url: str) -> Database:
    on_heroku = "DYNO" in os.environ and ".amazonaws.com" in url
    if on_heroku and "sslmode=" not in url:  # Heroku requires TLS but its URL does not say so
        url += ("&" if "?" in url else "?") + "sslmode=require"
    try:
        return Database(url)
    except StoreError as error:
        raise ConfigError(f"DATABASE_URL: {error}") from None


def check_disk(database: Database) -> None:
    host = next((name for marker, name in _MARKERS.items() if os.environ.get(marker)), None)
    if host and database.file and not _on_a_volume(database.file):
        raise ConfigError(
            f"This is {host}, which wipes its disk at every restart, and every chip in SQLite with "
            "it. Add a PostgreSQL database and set DATABASE_URL to its URL, or mount a volume and "
            "set DATABASE_URL=sqlite:////path/to/volume/blackjack.db."
        )


def _on_a_volume(file: Path) -> bool:
    if volume := os.environ.get("RAILWAY_VOLUME_MOUNT_PATH"):
        return file.is_relative_to(Path(volume).resolve())
    # These can be mount points too, but they go with the container.
    passing = {Path("/"), Path("/tmp"), Path("/app"), Path("/dev"), Path("/dev/shm"), Path("/run")}
    return any(os.path.ismount(folder) for folder in set(file.parents) - passing)
