"""Tell a player that others are waiting for their move."""
