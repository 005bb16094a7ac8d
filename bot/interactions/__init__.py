"""Slash commands, buttons and modals: parse, call the casino, answer."""
