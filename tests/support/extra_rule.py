"""Run the terminal game or the bot with one more house rule declared, and nothing else changed."""

import sys
from importlib import import_module

from game.house_rules import HOUSE_RULES, Choice, HouseRule
from game.words import Phrase


def choice(value, label, flag=None):
    texts = label, f"at 21: {label}", f"At 21 a hand will {label}."
    return Choice(value, *(Phrase(text, {}) for text in texts), flag)


choices = choice(False, "Wait"), choice(True, "Stop", "--stop-on-21")
HOUSE_RULES.append(HouseRule("stay_on_21", "on21", Phrase("What 21 does", {}), choices))

if __name__ == "__main__":
    sys.exit(import_module(sys.argv[1]).main(sys.argv[2:]))
