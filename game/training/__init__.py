"""The drills: what to ask, how to mark it and what to remember. No clock and no storage."""
