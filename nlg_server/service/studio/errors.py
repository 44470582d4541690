"""Why a request of the studio's is refused. Messages give the remedy."""


class StudioError(Exception):
    pass


class StaleFileError(StudioError):
    """The file is no longer the one that was edited."""
