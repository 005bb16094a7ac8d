"""The `blackjack-bot` command."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.owner.version import version


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blackjack-bot",
        description="Host Blackjack in Discord. With no command, run the bot. It reads "
        "DISCORD_TOKEN, DATABASE_URL and the other settings in .env.example from the environment "
        "or .env.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version()}")
    add = parser.add_subparsers(dest="command", metavar="COMMAND").add_parser
    doctor = add("doctor", help="check the token, commands and database, and say how to fix each")
    doctor.add_argument(
        "--channel", metavar="ID", help="also post, edit and delete a trial table in this channel"
    )
    add("health", help="ask the running bot's /healthz, for a container's health check")
    add("audit", help="check that the books balance").add_argument("--json", action="store_true")
    add("backup", help="copy a live SQLite store").add_argument("file", metavar="FILE", type=Path)
    add("copy-to", help="move from SQLite to PostgreSQL").add_argument("url", metavar="URL")
    demo = add("demo", help="play in a browser, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name or a path may not fit its encoding
            stream.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    # Dokku hands the Procfile's whole command to the image's entry point.
    args = _parser().parse_args(words[3:] if words[:3] == ["python", "-m", "bot"] else words)
    if args.command is None:
        # Until the bot is up there is nothing to finish, and a half-done migration rolls back.
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: sys.exit(0))
    # The coach's sums are small, and more threads would take cores from the tables.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    # Imported late because the coach's worker process imports this module too.
    from bot import config
    from bot.store.errors import StoreError

    try:
        return _run(args)
    except config.ConfigError as error:
        print(error, file=sys.stderr)
    except StoreError as error:
        print(f"Database problem: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1


def _run(args: argparse.Namespace) -> int:
    """Load no more than the command needs: a container runs `health` every minute."""
    from bot import config

    if args.command == "health":
        from bot.owner import health

        return health.health(config.load())
    from bot.owner import books

    match args.command:
        case "audit":
            return books.audit(config.load(), as_json=args.json)
        case "backup":
            return books.backup(config.load(), args.file)
        case "copy-to":
            return books.copy_to(config.load(), args.url)
    from bot.owner import demo, doctor, serve

    match args.command:
        case "doctor":
            return doctor.doctor(config.load(), args.channel)
        case "demo":
            return demo.demo(open_browser=not args.no_browser)
    return serve.serve(config.load())


if __name__ == "__main__":
    sys.exit(main())
