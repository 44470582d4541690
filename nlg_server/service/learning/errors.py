"""How a request to rate, mark or show something can be refused. Messages give the remedy."""


class LearningError(Exception):
    pass


class NotFoundError(LearningError):
    pass
