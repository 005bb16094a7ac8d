"""Run the bot from this folder, for a host that installs requirements.txt and runs one file.

It takes the same arguments as `blackjack-bot`. Any Python 3 must be able to read this file.
"""

import sys

if __name__ == "__main__":  # the bot's worker processes import this file too
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "The bot needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ". "
            "Choose a newer one in your panel, or get it at https://www.python.org/downloads/"
        )
    try:
        from bot.__main__ import main

        sys.exit(main())
    except ModuleNotFoundError as error:
        sys.exit(
            str(error) + ". Unpack the whole download beside app.py, "
            "and run: python -m pip install -r requirements.txt"
        )
