"""What managers do to a server, and the record of it."""
