"""Greet a server that adds the bot, and erase one that removed it 30 days ago."""
