"""The drawn table. It is 720 pixels wide, so that a phone shows it at half size."""
