"""What is said in a table's thread."""

from bot.casino.markup import mentions
from game.words import Phrase, phrase


def your_table(user_ids: list[int]) -> Phrase:
    return phrase("{players}: this is your table. Place your bet!", players=mentions(user_ids))
