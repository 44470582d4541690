"""Keeps background work from costing replies their speed."""

_IDLE_SHARE = 0.7
_BUSY_SHARE = 0.01
_QUIET_RATE = 150.0
"""Requests a second, up to which learning may take `_IDLE_SHARE` of a core."""
_RATE_HALF_LIFE = 0.25
_MOST_CREDIT = 0.05


class Pace:
    """An allowance of CPU seconds, which grows quickly while few requests come and slowly else."""

    def __init__(self, now: float) -> None:
        self._credit = _MOST_CREDIT
        self._then = now
        self._requests = 0
        self._rate = 0.0

    def allows(self, now: float, requests: int) -> bool:
        """`requests` is the count so far."""
        elapsed = now - self._then
        if elapsed > 0:
            # The rate falls off slowly, or each stall in heavy traffic would pass for a lull.
            lingering = self._rate * 0.5 ** (elapsed / _RATE_HALF_LIFE)
            self._rate = max((requests - self._requests) / elapsed, lingering, _QUIET_RATE)
            share = max(_IDLE_SHARE * (_QUIET_RATE / self._rate) ** 4, _BUSY_SHARE)
            self._credit = min(self._credit + share * elapsed, _MOST_CREDIT)
            self._then, self._requests = now, requests
        return self._credit > 0

    def spend(self, seconds: float) -> None:
        self._credit -= seconds
