"""What the owner runs: the bot itself and the commands that look after it."""
