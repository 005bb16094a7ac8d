"""The catalogue of everything that a player reads, and the languages that it is in."""
