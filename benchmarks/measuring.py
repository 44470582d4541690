"""What the speed benchmarks share. They read /proc, and so run on Linux."""

import json
import os
import socket
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent


def reference_data() -> Path:
    folder = Path(os.environ.get("NLG_REFERENCE_DATA", ROOT.parent / "shared"))
    if not folder.is_dir():
        print(f"Skipped: no reference data at {folder}; set NLG_REFERENCE_DATA.")
        sys.exit()
    return folder


def post(port: int, body: bytes) -> dict[str, Any]:
    return post_together(port, [body])[0]


def post_together(port: int, bodies: list[bytes]) -> list[dict[str, Any]]:
    """Each on a connection of its own, as Rasa does, and all sent before any reply is read."""
    head = b"POST /nlg HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with ExitStack() as stack:
        connections = []
        for body in bodies:
            connections.append(stack.enter_context(socket.create_connection(("127.0.0.1", port))))
            connections[-1].sendall(head + b"Content-Length: %d\r\n\r\n" % len(body) + body)
        return [_reply(connection) for connection in connections]


def _reply(connection: socket.socket) -> dict[str, Any]:
    received = b""
    while not received.endswith(b"}"):
        chunk = connection.recv(65536)
        assert chunk, "the server hung up"
        received += chunk
    assert received.startswith(b"HTTP/1.1 200"), received
    return json.loads(received.partition(b"\r\n\r\n")[2])


def port_of(url: str) -> int:
    return int(url.rpartition(":")[2])


def cpu_seconds(pid: int) -> float:
    """Of all the process's threads."""
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def megabytes(pid: int, measure: str = "VmRSS") -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) / 1024
