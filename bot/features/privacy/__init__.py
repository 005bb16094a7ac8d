"""Breaks, and deleting a user or a server."""
