"""These now live in `transaction`. This module goes once nothing imports it."""

from bot.store.transaction import insert_any_new, insert_new

__all__ = ["insert_any_new", "insert_new"]
