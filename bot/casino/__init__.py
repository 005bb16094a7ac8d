"""Use cases. Each runs inside one transaction, with no Discord and no clock of its own."""
