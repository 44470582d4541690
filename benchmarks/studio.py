"""How long a preview takes on the travel config, and what heavy studio use costs `/nlg`.

python -m benchmarks.studio
"""

import argparse
import json
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, cycle
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import httpx

from benchmarks.measuring import ROOT, port_of, post
from tests.learning import asking_date
from tests.servers import running_server

TASK = "travel_form"
DESIGNERS = 3
PAUSE_SECONDS = 0.01


class Designer:
    """Makes the studio's requests. No two drafts are alike, so none is found in a cache."""

    def __init__(self, url: str) -> None:
        self._http = httpx.Client(base_url=f"{url}/api", timeout=60, trust_env=False)
        self._text = self._call("/config")["text"]
        goals = self._call("/studio")["goals"]
        self._prompts = cycle(name for name, goal in goals.items() if goal[0] == TASK)
        self._serials = count(time.monotonic_ns())

    def preview(self, explain: bool = False) -> None:
        moment = {"task": TASK, "response": next(self._prompts)}
        tried = self._call("/config/preview", draft=self._draft(), moment=moment, explain=explain)
        assert tried["preview"]["sentences"], tried["notices"]

    def use_every_page(self) -> None:
        for _ in range(5):
            self.preview()
        self.preview(explain=True)
        self._call("/config/review", **self._draft())
        self._call("/play", task=TASK, turns=[{"origin": None}, {}, {"destination": None}])
        item = self._call(f"/ratings/next?task={TASK}")[0]
        self._call("/ratings", nlg=item["prompts"][0]["nlg"], score=next(self._serials) % 11)
        for path in (f"/groups/{TASK}/2", "/experiments", "/prompts"):
            self._call(path)

    def _draft(self) -> dict[str, Any]:
        path = ["tasks", TASK, "slots", "date", "question"]
        question = f"What day are you leaving on trip {next(self._serials)}?"
        return {"text": self._text, "edits": [{"path": path, "value": question}]}

    def _call(self, path: str, **body: object) -> Any:
        reply = self._http.request("POST" if body else "GET", path, json=body or None)
        return reply.raise_for_status().json()


def work_without_pause(url: str, seconds: float) -> None:
    designer, deadline = Designer(url), time.monotonic() + seconds
    while time.monotonic() < deadline:
        designer.use_every_page()


def milliseconds(call: Callable[[], object], seconds: float) -> Iterator[float]:
    deadline = time.monotonic() + seconds
    while (started := time.monotonic()) < deadline:
        call()
        yield 1000 * (time.monotonic() - started)
        time.sleep(PAUSE_SECONDS)


def report(name: str, call: Callable[[], object], seconds: float) -> None:
    times = list(milliseconds(call, seconds))
    cuts = quantiles(times, n=100, method="inclusive")
    figures = (median(times), cuts[94], cuts[98], max(times))
    print(f"{name:28}{len(times):9}" + "".join(f"{each:9.1f}" for each in figures))


def copy_of_travel_config(folder: Path) -> Path:
    for name in ("config/nlg.yml", "rasa_project/domain.yml", "models/travel.txt"):
        (folder / name).parent.mkdir()
        shutil.copy(ROOT / name, folder / name)
    return folder / "config/nlg.yml"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="for each row")
    seconds = parser.parse_args().seconds
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server("-c", copy_of_travel_config(Path(folder))) as server,
        ProcessPoolExecutor(DESIGNERS) as pool,
    ):
        ask = partial(post, port_of(server.url), json.dumps(asking_date()).encode())
        designer = Designer(server.url)
        headings = ("requests", "median", "p95", "p99", "worst")
        print(f"{'Milliseconds':28}" + "".join(f"{each:>9}" for each in headings))
        report("Preview after a key press", designer.preview, seconds)
        report("/nlg, studio idle", ask, seconds)
        working = [pool.submit(work_without_pause, server.url, seconds) for _ in range(DESIGNERS)]
        report(f"/nlg, {DESIGNERS} designers flat out", ask, seconds)
        for each in working:
            each.result()


if __name__ == "__main__":
    main()
