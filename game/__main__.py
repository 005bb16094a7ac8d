import sys

from game.terminal.cli import main

if __name__ == "__main__":
    sys.exit(main())
