"""Drills in moves and in counting, with no chips."""
