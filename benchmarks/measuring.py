"""What the speed benchmarks share. They read /proc, and so run on Linux."""

import json
import os
import socket
import sys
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
    """On a connection of its own, as Rasa does."""
    head = b"POST /nlg HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(head + b"Content-Length: %d\r\n\r\n" % len(body) + body)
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
