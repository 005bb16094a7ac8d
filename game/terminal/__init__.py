"""The `blackjack` command: all prompts and printing."""
