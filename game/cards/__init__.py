"""Cards and the things that hold them."""
