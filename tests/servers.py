"""A real `nlg-server serve` process on a free loopback port."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

NLG_SERVER = Path(sys.executable).with_name("nlg-server")


def wait_until(condition, seconds=20):
    """The first true result of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, process, log_file, verify):
        self.process = process
        self._log_file = log_file
        self.url = wait_until(self._announced_url, seconds=60)
        # A new connection for each request, as Rasa makes.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.Client(
            base_url=self.url, limits=limits, timeout=30, trust_env=False, verify=verify
        )

    @property
    def log(self):
        """All that it has written to stdout and stderr."""
        return self._log_file.read_text()

    def reply(self, body, **options):
        """The JSON that `POST /nlg` answers with."""
        return self.http.post("/nlg", json=body, **options).raise_for_status().json()

    def workers(self):
        """The ids of the processes that it has forked."""
        listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True)
        pairs = (map(int, line.split()) for line in listing.stdout.splitlines())
        return {pid for pid, parent in pairs if parent == self.process.pid}

    def _announced_url(self):
        assert self.process.poll() is None, f"the server ended:\n{self.log}"
        found = re.search(r"Listening on ([^\s\\]+)[\n\\]", self.log)
        return found and found[1]


@contextmanager
def running_server(*arguments, env=None, cwd=None, verify=True, program=NLG_SERVER):
    """`with running_server("-d", domain) as server:`. It runs in a scratch folder by default."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NLG_")}
    with tempfile.TemporaryDirectory() as scratch:
        log_file = Path(scratch, "server.log")
        with log_file.open("w") as log:
            process = subprocess.Popen(
                [program, "serve", "--port", "0", *map(str, arguments)],
                stdout=log,
                stderr=log,
                env=inherited | (env or {}),
                cwd=cwd or scratch,
            )
        try:
            server = Server(process, log_file, verify)
            with server.http:
                server.http.get("/ready").raise_for_status()
                yield server
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()
