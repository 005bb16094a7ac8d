"""What outlasts a table: bankrolls, history and a player's own controls."""
