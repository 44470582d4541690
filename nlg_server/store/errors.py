"""What can go wrong with the database. No message holds a password or a stored value."""


class StoreError(Exception):
    """The database cannot be used as it is named. The message gives the cause and the remedy."""


class UnavailableError(StoreError):
    """It is down, locked or full, and may come back."""
