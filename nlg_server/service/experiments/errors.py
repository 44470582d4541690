"""Why a request about an A/B test is refused."""


class ExperimentError(Exception):
    """The message gives the cause and the remedy."""


class UnknownExperimentError(ExperimentError):
    """No test has that name."""


class ConflictError(ExperimentError):
    """It clashes with another test."""
