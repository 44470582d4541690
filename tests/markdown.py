"""As much of Markdown as the tests of the manual need."""

import re
from collections import Counter

_FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
_SPAN = re.compile(r"`([^`]+)`")
_LINK = re.compile(r"""\]\(([^)\s]+)|\b(?:src|href)="([^"]+)"|^\[[^]]+\]: +(\S+)""", re.MULTILINE)


def sections(text, level):
    """What stands under each heading of that level."""
    _, *parts = re.split(rf"^{'#' * level} (.+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def table_rows(text):
    """Of all its tables, each as cells by their column's name."""
    for table in re.findall(r"(?:^\|.*\n)+", text, flags=re.MULTILINE):
        header, _, *rows = (map(str.strip, line.split("|")[1:-1]) for line in table.splitlines())
        columns = list(header)
        yield from (dict(zip(columns, row, strict=True)) for row in rows)


def code_spans(text):
    return _SPAN.findall(text)


def links(text):
    return ["".join(forms) for forms in _LINK.findall(_SPAN.sub("", _FENCED.sub("", text)))]


def anchors(text):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", _FENCED.sub("", text), flags=re.MULTILINE)
    slugs = Counter(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}
