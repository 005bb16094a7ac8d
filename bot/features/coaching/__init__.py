"""Hints, reviews and the strategy chart."""
