"""The server's log, which must hold no token and nothing that a user said."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any

_QUERY = re.compile(r"\?\S+")
_TEXT_LINE = "%(asctime)s %(levelname)s [%(process)d] %(message)s"


class PrivateFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        line = super().formatMessage(record)
        return _QUERY.sub("", line) if record.name.startswith("sanic") else line

    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        """Where it was raised and its type, but not its message, which may quote a value."""
        error_type, _, trace = exc_info
        frames = "".join(traceback.format_tb(trace))
        return f"Traceback:\n{frames}{getattr(error_type, '__name__', None)}"


class JsonFormatter(PrivateFormatter):
    """An object a line."""

    def format(self, record: logging.LogRecord) -> str:
        record.message = record.getMessage()
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": self.formatMessage(record),
        }
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        return json.dumps(fields)


def configure_logging(as_json: bool = False) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter() if as_json else PrivateFormatter(_TEXT_LINE))
    logging.captureWarnings(True)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("nlg_server").setLevel(logging.INFO)
