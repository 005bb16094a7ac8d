"""A lasting panel in a channel, from which its games begin."""
