"""Everything that is sent to Discord: answers to interactions and each table's message."""
