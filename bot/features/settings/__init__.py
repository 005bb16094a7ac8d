"""Show and change a server's settings."""
