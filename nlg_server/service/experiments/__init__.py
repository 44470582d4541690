"""Running A/B tests: their part in a request, and the commands that start, stop and report."""
