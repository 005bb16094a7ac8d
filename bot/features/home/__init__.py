"""`/blackjack help`: the menu that leads to everything else, and the rules."""
