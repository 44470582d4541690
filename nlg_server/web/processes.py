"""Run the app in this process, or in several that share one socket.

Sanic's own manager would add two processes, have each worker import and load everything again,
and leave a killed worker dead.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import ssl
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

from sanic.server.protocols.http_protocol import HttpProtocol

from nlg_server.web.app import App

logger = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_CHECK_SECONDS = 0.1
_RESTART_SECONDS = 1.0
_STOP_SECONDS = 20.0
_LAST_REQUEST_SECONDS = 1.0


class _PatientProtocol(HttpProtocol):
    __slots__ = ()

    def close_if_idle(self) -> bool:
        """A stopping Sanic hangs up on a connection whose request is still on its way."""
        self.loop.call_later(_LAST_REQUEST_SECONDS, super().close_if_idle)
        return False


def run(
    create_app: Callable[[int], App],
    listener: socket.socket,
    tls: ssl.SSLContext | None,
    workers: int,
) -> None:
    """Serve until SIGINT or SIGTERM. Each worker calls `create_app` with its number.

    A worker that replaces a dead one has the same number.
    """
    os.environ["SANIC_IGNORE_PRODUCTION_WARNING"] = "true"

    def serve(index: int) -> None:
        app = create_app(index)
        app.after_server_start(_stop_on_signal)
        app.run(
            sock=listener,
            ssl=tls,
            protocol=_PatientProtocol,
            single_process=True,
            register_sys_signals=False,
        )

    if workers == 1:
        serve(0)
    else:
        _supervise(serve, workers, listener)


async def _stop_on_signal(app: App) -> None:
    """Stop once only. Ctrl-C reaches a worker twice, and must not cut its last writes short."""
    loop = asyncio.get_running_loop()

    def stop(*_: object) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        # Not at once, in case Sanic has yet to enter the run of the loop that serves.
        loop.call_soon_threadsafe(loop.call_later, _CHECK_SECONDS, loop.stop)

    for number in _STOP_SIGNALS:
        signal.signal(number, stop)


def _supervise(serve: Callable[[int], None], count: int, listener: socket.socket) -> None:
    received: list[int] = []
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda number, _: received.append(number))
    workers = [_start_worker(serve, index) for index in range(count)]
    while not received:
        time.sleep(_CHECK_SECONDS)
        for index, worker in enumerate(workers):
            if not worker.is_alive() and not received:
                logger.error("Worker %s ended (%s); starting another.", worker.pid, worker.exitcode)
                workers[index] = _start_worker(serve, index)
                time.sleep(_RESTART_SECONDS)
    listener.close()  # Or new callers would wait in its queue, and not try another replica.
    deadline = time.monotonic() + _STOP_SECONDS
    while running := [worker for worker in workers if worker.is_alive()]:
        # Again and again, since a worker that is still starting ignores signals for a moment.
        for worker in running:
            worker.terminate() if time.monotonic() < deadline else worker.kill()
        running[0].join(_CHECK_SECONDS)


def _start_worker(serve: Callable[[int], None], index: int) -> BaseProcess:
    def work() -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        threading.Thread(target=_stop_with_parent, daemon=True).start()
        serve(index)

    worker = multiprocessing.get_context("fork").Process(target=work)
    worker.start()
    return worker


def _stop_with_parent() -> None:
    """If the parent is killed, let go of the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
