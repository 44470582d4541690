"""`GET /metrics`, for Prometheus. Whichever worker answers gives the whole server's figures."""

import asyncio
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

from sanic import Blueprint, HTTPResponse, Request

from nlg_server.service.metrics import METRICS, Meters
from nlg_server.web.worker import Worker

if TYPE_CHECKING:
    from prometheus_client import Metric as Family

_CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


def metric_routes(worker: Worker) -> Blueprint:
    routes = Blueprint("metrics")

    @routes.get("/metrics")
    async def metrics(_: Request) -> HTTPResponse:
        worker.show_state()
        # In a thread, since the first scrape imports the library.
        text = await asyncio.to_thread(_Exposition(worker.meter.meters).text)
        return HTTPResponse(text, content_type=_CONTENT_TYPE)

    return routes


class _Exposition:
    def __init__(self, meters: Meters) -> None:
        self._meters = meters

    def text(self) -> bytes:
        from prometheus_client import generate_latest

        return generate_latest(self)

    def collect(self) -> Iterator["Family"]:
        from prometheus_client.core import HistogramMetricFamily, Metric

        for metric in METRICS:
            figures = self._meters.read(metric)
            if metric.kind == "histogram":
                total = figures.pop(("sum",))
                bounds = (bound for (bound,) in figures)
                buckets = list(zip(bounds, accumulate(figures.values()), strict=True))
                yield HistogramMetricFamily(metric.name, metric.meaning, buckets, total)
                continue
            family = Metric(metric.name.removesuffix("_total"), metric.meaning, metric.kind)
            for values, figure in figures.items():
                labels = dict(zip(metric.labels, map(str, values), strict=True))
                family.add_sample(metric.name, labels, figure)
            yield family
