"""Find the files that make up a bot's domain, and read them as Rasa does."""

import json
import os
import re
import tarfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.config.located_yaml import Node, parse_yaml, read_text

MAX_ARCHIVED_FILE_BYTES = 64 * 2**20

_YAML_SUFFIXES = (".yml", ".yaml")
_ARCHIVE_SUFFIX = ".tar.gz"
_SECTIONS = ("responses", "templates", "slots", "forms", "flows")
_UNUSED_SECTIONS = ("intents", "entities", "actions", "session_config")
_SECTION_NAMES = "|".join(_SECTIONS)
_MENTIONS_SECTION = re.compile(rf"""(?:{_SECTION_NAMES})["']?\s*:""")
_STARTS_SECTION = re.compile(rf"""^["']?(?:{_SECTION_NAMES})["']?\s*:""", re.MULTILINE)
_ESCAPE = re.compile(
    r"\\\\|(?P<pair>\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})"
    r"|\\(?:u(?![dD][89a-fA-F])|U000[0-9a-fA-F])[0-9a-fA-F]{4}"
)


@dataclass(frozen=True, slots=True)
class DomainDocuments:
    domain: list[Node]
    """Where two define a name, the first wins."""
    training_data: list[Node]
    """Their responses win over the domain's; again the first wins."""
    sources: tuple[Path, ...]


def read_domain_documents(paths: Sequence[Path]) -> DomainDocuments:
    reader = _DocumentReader()
    domain = [document for path in paths for document in reader.source(path)]
    data_folders = dict.fromkeys(_data_folder(path) for path in paths if not _is_archive(path))
    # Rasa reads training data in the order of its paths, and the last wins.
    data_files = sorted((f for folder in data_folders for f in files_in(folder)), key=str)
    training_data = reader.among_others(data_files[::-1])
    if reader.problems:
        raise ConfigError(*dict.fromkeys(reader.problems))
    return DomainDocuments(domain, training_data, tuple(dict.fromkeys([*paths, *data_folders])))


def files_in(folder: Path) -> Iterator[Path]:
    """The YAML files and model archives at any depth, a folder's own before its subfolders'."""
    visited = set()
    for root, subfolders, names in os.walk(folder, followlinks=True):
        real = os.path.realpath(root)
        if real in visited:
            subfolders.clear()
            continue
        visited.add(real)
        # Hidden ones are editors' locks, environments and Kubernetes' second copy of a volume.
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in sorted(names):
            if name.endswith((*_YAML_SUFFIXES, _ARCHIVE_SUFFIX)) and not name.startswith("."):
                yield Path(root, name)


def _is_archive(path: Path) -> bool:
    return path.name.endswith(_ARCHIVE_SUFFIX)


def _data_folder(path: Path) -> Path:
    if (path / "data").is_dir():
        return path / "data"
    return Path(os.path.normpath(path / ".." / "data"))


class _DocumentReader:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._found: dict[Path, Node | None] = {}

    def source(self, path: Path) -> list[Node]:
        try:
            if path.is_dir():
                return self._folder(path)
            return _read_archive(path) if _is_archive(path) else [_read_named_file(path)]
        except ConfigError as error:
            self.problems += error.problems
            return []

    def among_others(self, files: Sequence[Path]) -> list[Node]:
        """The documents of those files that hold part of a domain."""
        for file in files:
            if file not in self._found and not _is_archive(file):
                self._found[file] = self._read_if_domain(file)
        return [document for file in files if (document := self._found.get(file))]

    def _folder(self, folder: Path) -> list[Node]:
        files = list(files_in(folder))
        problems_before = len(self.problems)
        documents = self.among_others(files)
        if documents or len(self.problems) > problems_before:
            return documents
        if archives := [file for file in files if _is_archive(file)]:
            return _read_archive(max(archives, key=lambda file: file.stat().st_mtime))
        message = "The folder holds no domain file and no trained model."
        raise ConfigError(Problem(Location(folder), message, "Name the bot's domain."))

    def _read_if_domain(self, file: Path) -> Node | None:
        text = None
        try:
            text = read_text(file)
            if _MENTIONS_SECTION.search(text):
                document = _parse(text, file)
                is_nlg_config = "tasks" in document.entries  # It has `responses` of its own kind.
                if not is_nlg_config and any(key in document.entries for key in _SECTIONS):
                    return document
        except ConfigError as error:
            if text is None or _STARTS_SECTION.search(text):
                self.problems += error.problems
        return None


def _read_named_file(path: Path) -> Node:
    document = _parse(read_text(path), path)
    if not any(key in document.entries for key in _SECTIONS + _UNUSED_SECTIONS):
        message = "This is no Rasa domain: it has no `responses`, `slots`, `forms` or `intents`."
        remedy = "Name the bot's domain file, its folder or a trained model."
        raise ConfigError(Problem(Location(path), message, remedy))
    return document


def _parse(text: str, path: Path) -> Node:
    """Rasa decodes `\\u2022` anywhere in an all-ASCII file, and takes an emoji as two escapes."""
    all_ascii = text.isascii()

    def decode(escape: re.Match[str]) -> str:
        if not (all_ascii or escape["pair"]):
            return escape[0]
        halves = escape[0].encode().decode("raw_unicode_escape")
        return halves.encode("utf-16", "surrogatepass").decode("utf-16")

    return parse_yaml(_ESCAPE.sub(decode, text), path)


def _read_archive(path: Path) -> list[Node]:
    """A trained model's merged domain, and its flows. Nothing is unpacked to disk."""
    documents = []
    try:
        for name, text in _archived_texts(path):
            if name == "metadata.json":
                documents.append(_as_node(json.loads(text)["domain"], Location(path)))
            else:
                documents.append(_parse(text, path))
        cause = "it holds no domain"
    except (OSError, EOFError, tarfile.TarError, zlib.error, ValueError, RecursionError) as error:
        documents, cause = [], getattr(error, "strerror", None) or str(error)
    except (KeyError, TypeError):
        documents, cause = [], "its metadata.json holds no domain"
    if not documents:
        message = f"This cannot be read as a trained Rasa model: {cause}."
        raise ConfigError(Problem(Location(path), message, "Name one that `rasa train` wrote."))
    return documents


def _archived_texts(path: Path) -> Iterator[tuple[str, str]]:
    with tarfile.open(path, "r:gz") as archive:
        for member in archive:
            name = member.name.lstrip("./")
            wanted = name in ("metadata.json", "core/domain.yml") or name.endswith("/flows.yml")
            if wanted and member.isfile() and (content := archive.extractfile(member)):
                if member.size > MAX_ARCHIVED_FILE_BYTES:
                    raise ValueError(f"its {name} is over {MAX_ARCHIVED_FILE_BYTES >> 20} MB")
                yield name, content.read().decode()


def _as_node(data: Any, where: Location) -> Node:
    if isinstance(data, dict):
        entries = {key: _as_node(value, where) for key, value in data.items()}
        return Node(entries, where, key_locations=dict.fromkeys(entries, where))
    if isinstance(data, list):
        return Node([_as_node(item, where) for item in data], where)
    return Node(data, where, str(data))
