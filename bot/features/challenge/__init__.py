"""Ten hands on the same cards: the daily challenge, and duels."""
