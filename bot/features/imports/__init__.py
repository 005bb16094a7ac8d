"""Bring a server's bankrolls in from a file, and out to one."""
