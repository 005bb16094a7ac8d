"""A tournament for up to 49: heats at several tables, then a final."""
