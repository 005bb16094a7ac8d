"""What a manager can do to one player, and the pages of the audit log."""
