"""The server's log, which must hold no token and nothing that a user said."""

import logging
import re
import traceback
from typing import Any

_QUERY = re.compile(r"\?\S+")


class PrivateFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        line = super().formatMessage(record)
        return _QUERY.sub("", line) if record.name.startswith("sanic") else line

    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        """Where it was raised and its type, but not its message, which may quote a value."""
        error_type, _, trace = exc_info
        frames = "".join(traceback.format_tb(trace))
        return f"Traceback:\n{frames}{getattr(error_type, '__name__', None)}"


def configure_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(PrivateFormatter("%(asctime)s %(levelname)s [%(process)d] %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("nlg_server").setLevel(logging.INFO)
