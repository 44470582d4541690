"""A real PostgreSQL server in a scratch folder, on a free loopback port."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

PASSWORD = "s3cret-horse"


def find_binaries():
    on_path = shutil.which("pg_ctl")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return found[-1].parent if found else None


class Postgresql:
    def __init__(self, binaries, folder):
        self._binaries, self._folder = binaries, folder
        self._names = (f"test_{number}" for number in itertools.count())
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-U", "nlg", "-A", "password", "--pwfile=password", "-N", "-E", "UTF8")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -F"
        self._run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "-m", "fast")

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def new_database(self):
        """The URL of an empty one."""
        name = next(self._names)
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://nlg:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [self._binaries / program, "-D", "data", *arguments]
        done = subprocess.run(
            command, cwd=self._folder, user=self._user, capture_output=True, env={"LC_ALL": "C"}
        )
        assert done.returncode == 0, done.stderr.decode()


@contextmanager
def running_postgresql(binaries):
    with tempfile.TemporaryDirectory() as folder:
        server = Postgresql(binaries, Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def postgresql():
    binaries = find_binaries()
    if binaries is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("PostgreSQL's server is not installed; try `apt-get install postgresql`")
    with running_postgresql(binaries) as server:
        yield server
