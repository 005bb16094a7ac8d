"""The Discord bot. Its commands, settings and button ids are public; its modules are not."""
