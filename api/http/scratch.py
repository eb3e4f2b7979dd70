"""Uploaded files on disk. The readers choose by a file's name, so it is kept, but leads nowhere."""

import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
from fastapi import UploadFile

from simplifier.errors import InputError

_PREFIX = "plaingraph-upload-"
_LONGEST_NAME_BYTES = 255


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix=f"{_PREFIX}{os.getpid()}-"))


def save(upload: UploadFile, folder: Path) -> Path:
    """Each file gets a folder of its own, since two may share a name."""
    name = re.split(r"[/\\:]", upload.filename or "")[-1]
    if not name.strip(". ") or not name.isprintable() or len(name.encode()) > _LONGEST_NAME_BYTES:
        raise InputError(
            f"Each file needs a printable name of at most {_LONGEST_NAME_BYTES} bytes, "
            "whose ending tells its format."
        )
    path = Path(tempfile.mkdtemp(dir=folder)) / name
    with path.open("xb") as file:
        shutil.copyfileobj(upload.file, file)
    return path


def clear_leftovers() -> None:
    """Delete the uploads of servers that were killed. In a container, one had our own pid."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*-*"):
        with suppress(ValueError):
            pid = int(folder.name.removeprefix(_PREFIX).partition("-")[0])
            if pid == os.getpid() or not psutil.pid_exists(pid):
                shutil.rmtree(folder, ignore_errors=True)


def without_folders(message: str, folder: Path) -> str:
    return re.sub(re.escape(str(folder)) + r"[/\\]\w+[/\\]", "", message)
