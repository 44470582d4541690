"""Keep a bot in step with its files. An edit that does not load leaves the last good bot."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.rasa.domain_checks import serving_problems
from nlg_server.rasa.domain_files import files_in
from nlg_server.service.bot import Bot

logger = logging.getLogger(__name__)

# Polled, since file events miss network and container mounts, and links that are swapped.
POLL_SECONDS = 0.25
_SETTLE_SECONDS = 0.1
_RETRY_SECONDS = 1.0
_FILE_CLOCK_TICK_NS = 10_000_000


class _Stamp(NamedTuple):
    inode: int
    size: int
    changed_ns: int


class LiveBot:
    def __init__(self, load: Callable[[], Bot]) -> None:
        self._load = load
        self.bot: Bot
        self.refusal: str | None = None
        """Why the files as they now stand are not being served."""
        self._stamps: dict[Path, _Stamp] = {}
        self._retry_at = 0.0
        self._stopped = threading.Event()
        started_ns = time.time_ns()
        self._accept(load(), started_ns)

    def watch(self, serve: Callable[[Bot], None]) -> None:
        """From now on, hand each new bot to `serve`, in a thread so that no request waits."""

        def poll() -> None:
            while not self._stopped.wait(POLL_SECONDS):
                self.refresh(serve)

        threading.Thread(target=poll, name="reload", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def refresh(self, serve: Callable[[Bot], None]) -> None:
        """Load the files again if they have changed. If `serve` raises, the edit is refused."""
        stamps = _stamps(self.bot.files)
        # A refused edit is tried again, as its cure may lie in a file that is not watched yet.
        if stamps == self._stamps and not (self.refusal and time.monotonic() >= self._retry_at):
            return
        time.sleep(_SETTLE_SECONDS)
        if _stamps(self.bot.files) != stamps:
            return  # Still being written.
        started_ns, started = time.time_ns(), time.monotonic()
        try:
            bot = self._load()
            self._check_not_silenced(bot)
            serve(bot)
        except Exception as error:
            self._stamps = stamps
            now = time.monotonic()
            self._retry_at = now + max(_RETRY_SECONDS, 10 * (now - started))
            self._refuse(error)
        else:
            logger.info("Serving the edited files.")
            self._accept(bot, started_ns)

    def _check_not_silenced(self, bot: Bot) -> None:
        if self.bot.domain.responses and not bot.domain.responses:
            where = Location((bot.domain.files or bot.files)[0])
            remedy = "Put back the responses, or the config's `domain`."
            raise ConfigError(Problem(where, "The edit leaves no response at all.", remedy))

    def _accept(self, bot: Bot, started_ns: int) -> None:
        self.bot, self.refusal = bot, None
        # A file saved while loading may have been read too early, so it must count as changed.
        loading = range(started_ns - _FILE_CLOCK_TICK_NS, time.time_ns())
        self._stamps = {
            file: _Stamp(0, 0, 0) if stamp.changed_ns in loading else stamp
            for file, stamp in _stamps(bot.files).items()
        }
        for problem in serving_problems(bot.domain):
            logger.warning("%s", problem)

    def _refuse(self, error: Exception) -> None:
        expected = isinstance(error, ConfigError)
        refusal = str(error) if expected else f"Loading failed with {type(error).__name__}."
        if refusal != self.refusal:
            message = "The edit is refused, and the last good version stays in use.\n%s"
            logger.error(message, refusal, exc_info=None if expected else error)
        self.refusal = refusal


def _stamps(paths: Iterable[Path]) -> dict[Path, _Stamp]:
    stamps = {}
    for path in paths:
        with suppress(OSError):  # A file that is gone has no stamp, which is a change too.
            for file in files_in(path) if path.is_dir() else [path]:
                with suppress(OSError):
                    status = file.stat()
                    stamps[file] = _Stamp(status.st_ino, status.st_size, status.st_ctime_ns)
    return stamps
