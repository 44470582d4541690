"""A server's metrics, read as Prometheus reads them."""

from prometheus_client.parser import text_string_to_metric_families


def scrape(server, **options):
    """The figures by name, or by (name, *label values) with the labels in alphabetical order."""
    text = server.http.get("/metrics", **options).raise_for_status().text
    return {
        (name, *(labels[key] for key in sorted(labels))) if labels else name: figure
        for family in text_string_to_metric_families(text)
        for name, labels, figure, *_ in family.samples
    }
