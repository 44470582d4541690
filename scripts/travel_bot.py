"""Runs the travel bot on loopback: Rasa, its action server and the NLG server."""

import hashlib
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import httpx

ROOT = Path(__file__).parent.parent
PROJECT = ROOT / "rasa_project"
LOGS = PROJECT / ".rasa" / "logs"
_RASA_PYTHON = ROOT / ".venv-rasa" / "bin" / "python"
_QUIET = {"RASA_TELEMETRY_ENABLED": "false", "SANIC_HOST": "127.0.0.1", "TF_CPP_MIN_LOG_LEVEL": "3"}
_START_SECONDS = 300
_STOP_SECONDS = 10


class BotError(Exception):
    pass


class TravelBot:
    def __init__(self, rasa_url: str, nlg_url: str) -> None:
        self.nlg_url = nlg_url
        self._http = httpx.Client(base_url=rasa_url, timeout=60, trust_env=False)

    def say(self, sender: str, text: str) -> list[dict[str, Any]]:
        """The bot's messages in answer."""
        reply = self._http.post("/webhooks/rest/webhook", json={"sender": sender, "message": text})
        return list(reply.raise_for_status().json())

    def tracker(self, sender: str) -> dict[str, Any]:
        return dict(self._http.get(f"/conversations/{sender}/tracker").raise_for_status().json())


@contextmanager
def running_bot(
    nlg_flags: Sequence[str] = (), report: Callable[[str], None] = lambda _: None
) -> Iterator[TravelBot]:
    LOGS.mkdir(parents=True, exist_ok=True)
    model = _trained_model(report)
    report("Starting Rasa, its action server and the NLG server...")
    nlg, actions, rasa = _free_ports(3)
    urls = {"NLG_URL": _url(nlg, "/nlg"), "ACTIONS_URL": _url(actions, "/webhook")}
    serve = ["serve", "--config", ROOT / "config/nlg.yml", "--port", nlg, *nlg_flags]
    sdk = ["-m", "rasa_sdk", "--actions", "actions", "--port", actions]
    run = ["-m", "rasa", "run", "--enable-api", "-m", model, "-i", "127.0.0.1", "-p", rasa]
    with ExitStack() as stack:
        waits = [
            stack.enter_context(_process(name, command, urls, probe))
            for name, command, probe in (
                (
                    "nlg",
                    [Path(sys.executable).with_name("nlg-server"), *serve],
                    _url(nlg, "/ready"),
                ),
                ("actions", [_RASA_PYTHON, *sdk], _url(actions, "/health")),
                ("rasa", [_RASA_PYTHON, *run], _url(rasa, "/status")),
            )
        ]
        for wait in waits:
            wait()
        yield TravelBot(_url(rasa), _url(nlg))


def _url(port: int, path: str = "") -> str:
    return f"http://127.0.0.1:{port}{path}"


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [each.getsockname()[1] for each in sockets]


def _trained_model(report: Callable[[str], None]) -> Path:
    """Named by the files that it is trained from, so that only a change to them retrains it."""
    sources = [PROJECT / "config.yml", PROJECT / "domain.yml", *sorted(PROJECT.glob("data/*"))]
    name = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    model = PROJECT / "models" / f"{name}.tar.gz"
    if not model.exists():
        report("Training the bot, which takes about a minute...")
        urls = {"NLG_URL": _url(1), "ACTIONS_URL": _url(1)}  # Read, but not called, in training.
        with _started(
            "train", [_RASA_PYTHON, "-m", "rasa", "train", "--fixed-model-name", name], urls
        ) as training:
            if training.wait():
                raise BotError(f"Training failed; see {LOGS / 'train.log'}")
    return model


@contextmanager
def _started(
    name: str, command: Sequence[object], variables: dict[str, str]
) -> Iterator[subprocess.Popen[bytes]]:
    with (LOGS / f"{name}.log").open("w") as log:
        process = subprocess.Popen(
            [str(part) for part in command],
            cwd=PROJECT,
            env=os.environ | _QUIET | variables,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()


@contextmanager
def _process(
    name: str, command: Sequence[object], variables: dict[str, str], probe: str
) -> Iterator[Callable[[], None]]:
    """Starts a server, and gives a function that waits until it answers."""

    def wait() -> None:
        deadline = time.monotonic() + _START_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            try:
                httpx.get(probe, trust_env=False).raise_for_status()
                return
            except httpx.HTTPError:
                time.sleep(0.2)
        raise BotError(f"The {name} server did not start; see {LOGS / name}.log")

    with _started(name, command, variables) as process:
        yield wait
