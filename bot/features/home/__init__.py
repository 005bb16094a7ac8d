"""`/blackjack help`: the rules, and the way to everything else."""
