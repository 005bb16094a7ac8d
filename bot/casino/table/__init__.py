"""A table's play, from opening to closing."""
