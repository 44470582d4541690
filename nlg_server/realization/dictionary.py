"""Look-ups in lemminflect's word lists.

Importing that package loads NumPy and builds both lists into dictionaries, which takes half a
second and 70 MB. Searching the lines that begin alike needs neither.
"""

import gzip
from collections import defaultdict
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

_PREFIX_BYTES = 3
_TAGS = {"noun": ("NNS",), "verb": ("VBD", "VBN", "VBG", "VBZ")}
_FORMS_OF_BE = {"VBD": ("was", "were"), "VBN": ("been",), "VBG": ("being",), "VBZ": ("is",)}


def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """The lemmas of a word, by word class: NOUN, VERB, ADJ, ADV or AUX."""
    found = {
        "AUX" if category == "modal" else category.upper(): tuple(spellings.split("/"))
        for category, spellings in _entries("lemma_lu.csv.gz", word)
    }
    return found | _overrides("lemma_overrides.csv", word)


def inflections(lemma: str) -> dict[str, tuple[str, ...]]:
    """The forms of a noun or verb, by Penn Treebank tag, the usual spelling first."""
    found = {}
    for category, *forms in _entries("infl_lu.csv.gz", lemma):
        for tag, spellings in zip(_TAGS.get(category, ()), forms, strict=False):
            if spellings:
                found[tag] = tuple(spellings.split("/"))
    if lemma == "be":
        found = dict(_FORMS_OF_BE)
    found |= _overrides("infl_overrides.csv", lemma)
    if "VBD" in found:
        found.setdefault("VBN", found["VBD"])
    return found


def _overrides(file_name: str, word: str) -> dict[str, tuple[str, ...]]:
    return {key: (form,) for key, form in _entries(file_name, word)}


def _entries(file_name: str, word: str) -> list[list[str]]:
    if "," in word:
        return []
    start = f"{word},".encode(errors="replace")
    lines = _pages(file_name).get(start[:-1][:_PREFIX_BYTES], b"").splitlines()
    return [line.decode().split(",")[1:] for line in lines if line.startswith(start)]


@cache
def _pages(file_name: str) -> dict[bytes, bytes]:
    """A file's lines, by the first letters of their word."""
    package = find_spec("lemminflect")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'lemminflect'")
    content = (Path(package.origin).parent / "resources" / file_name).read_bytes()
    pages: dict[bytes, bytearray] = defaultdict(bytearray)
    for line in BytesIO(gzip.decompress(content) if file_name.endswith(".gz") else content):
        if not line.startswith(b"#"):
            pages[line[:_PREFIX_BYTES].partition(b",")[0]] += line
    return {prefix: bytes(page) for prefix, page in pages.items()}
