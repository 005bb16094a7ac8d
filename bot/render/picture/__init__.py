"""The drawn table. It is 720 by 600 pixels, and a phone shows it at a little under half size."""
