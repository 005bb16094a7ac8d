"""How the store fails. No message holds a password."""


class StoreError(Exception):
    """The database cannot be used as asked; the message says why."""


class UnavailableError(StoreError):
    """The database is locked, full, silent or down, and the transaction changed nothing."""


class UnconfirmedError(UnavailableError):
    """The connection broke or stalled during the commit, which may or may not have happened."""


class BusyError(UnavailableError):
    """Too much was waiting, so the transaction was never started."""
