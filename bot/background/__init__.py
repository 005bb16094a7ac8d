"""What runs with nobody clicking: deadlines, chores, and the checks that keep them fair."""
