"""The config as a file: read with its version, and replaced only if that still holds."""

import codecs
import fcntl
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

from nlg_server.config.located_yaml import read_text
from nlg_server.config.replacing import replacing
from nlg_server.service.output_files import writing
from nlg_server.service.studio.errors import StaleFileError, StudioError


@dataclass(frozen=True, slots=True)
class ConfigFile:
    name: str
    text: str
    """With plain line ends and no byte order mark."""
    version: str
    writable: bool


def read_config_file(path: Path) -> ConfigFile:
    text = read_text(path)
    version = blake2b(text.encode(), digest_size=12).hexdigest()
    return ConfigFile(path.name, text, version, _is_writable(path.resolve()))


def replace_config_file(path: Path, text: str, version: str) -> ConfigFile:
    """A reader finds the old file or the new one. Its line ends, mark and permissions are kept."""
    target = path.resolve()
    with writing(path):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)  # Another worker may be saving too.
            present = read_config_file(path)
            if present.version != version:
                raise StaleFileError(f"{path.name} has been changed since you opened it.")
            if not present.writable:
                raise StudioError(f"{path.name} is read-only. Download your version instead.")
            _replace(target, text)
            return read_config_file(path)
        finally:
            os.close(folder)


def _is_writable(path: Path) -> bool:
    # The superuser may write to anything, but a file that was marked read-only should stay so.
    allowed = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    return allowed and bool(path.stat().st_mode & 0o222)


def _replace(path: Path, text: str) -> None:
    before, status = path.read_bytes(), path.stat()
    encoding = "utf-8-sig" if before.startswith(codecs.BOM_UTF8) else "utf-8"
    newline = "\r\n" if 2 * before.count(b"\r\n") > before.count(b"\n") else "\n"
    with replacing(path) as draft, draft.open("w", encoding=encoding, newline=newline) as file:
        shutil.copymode(path, draft)
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
        with suppress(PermissionError):
            os.chown(draft, status.st_uid, status.st_gid)
