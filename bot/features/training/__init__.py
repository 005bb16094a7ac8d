"""The strategy chart, and drills in moves and in counting."""
