"""What the known hosts do to a disk, a database connection and the coach."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from bot.config import ConfigError
from bot.store.database import Database
from bot.store.errors import StoreError

RESTORE = "Stop the bot and restore a backup, as docs/deploy.md describes."
GRANT_CREATE = (
    "As the database's owner, run GRANT CREATE ON SCHEMA public TO the user in DATABASE_URL, "
    "naming your own schema if you chose one."
)
_MARKERS = {
    "DYNO": "a Heroku-style host",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "DOKKU_APP_TYPE": "Dokku",
    "K_SERVICE": "Cloud Run",
}


def open_database(url: str, name: str = "") -> Database:
    on_heroku = "DYNO" in os.environ and ".amazonaws.com" in url
    if on_heroku and "sslmode=" not in url:  # Heroku requires TLS but its URL does not say so
        url += ("&" if "?" in url else "?") + "sslmode=require"
    try:
        return Database(url, name)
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


def disk_warning(database: Database) -> str:
    """Plain Docker keeps a container's disk across restarts, so there it is only a risk."""
    if os.environ.get("BLACKJACK_IMAGE") and database.file and not _on_a_volume(database.file):
        return (
            f"{database.file} is on no volume, so every chip goes when this container is removed. "
            "Run it with -v blackjack:/data."
        )
    return ""


def check_writable(file: Path) -> None:
    """SQLite needs the file, its two companions and their folder, or a folder to make them in."""
    folder = next(parent for parent in file.parents if os.access(parent, os.F_OK))
    if not folder.is_dir():
        raise StoreError(f"{folder} is not a folder. Point DATABASE_URL elsewhere.")
    for path in (folder, file, Path(f"{file}-wal"), Path(f"{file}-shm")):
        if os.access(path, os.F_OK) and not os.access(path, os.R_OK | os.W_OK):
            fix = "Give it to the user that runs the bot, with permission to write."
            if "RAILWAY_VOLUME_MOUNT_PATH" in os.environ:
                fix = "Railway's volumes belong to root: set RAILWAY_RUN_UID=0."
            raise StoreError(f"{path} is read-only or closed to this user. {fix}")


def cannot_use(database: Database, error: StoreError) -> str:
    fix = "Check DATABASE_URL, and that the database is running."
    if "password" in str(error):
        fix = "Check the user and password in DATABASE_URL, where a % is written %25."
    elif "permission denied for schema" in str(error) or "no schema has been" in str(error):
        fix = GRANT_CREATE
    elif "certificate verify failed" in str(error):
        fix = "Download your host's root certificate, and add sslrootcert=FILE to DATABASE_URL."
    elif "malformed" in str(error):
        fix = RESTORE
    return f"Cannot use {database}: {error}. {fix}"


def coach_warning() -> str:
    """Say why NumPy cannot load, if so. It is tried in a process of its own, which it may kill."""
    status = subprocess.run([sys.executable, "-c", "import numpy"], capture_output=True).returncode
    if not status:
        return ""
    fix = 'Run python -c "import numpy" to see why.'
    if status == -signal.SIGILL:
        fix = "This CPU is too old for it. Install requirements.txt on Python 3.11 to 3.14."
    return f"NumPy does not load, so hints and the charts of house rules will fail. {fix}"


def _on_a_volume(file: Path) -> bool:
    if volume := os.environ.get("RAILWAY_VOLUME_MOUNT_PATH"):
        return file.is_relative_to(Path(volume).resolve())
    # These can be mount points too, but they go with the container.
    passing = {Path("/"), Path("/tmp"), Path("/app"), Path("/dev"), Path("/dev/shm"), Path("/run")}
    return any(os.path.ismount(folder) for folder in set(file.parents) - passing)
