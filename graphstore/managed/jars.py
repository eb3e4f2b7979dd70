"""Downloads Neo4j's jars from a Maven repository and checks them against jars.lock."""

import hashlib
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import httpx

from simplifier.downloads import cache_folder, cached_folder
from simplifier.errors import DownloadError, InputError
from simplifier.progress import Advance, progress

NEO4J_VERSION = "5.26.30"

_THREADS = 6
_PAUSES_BEFORE_ATTEMPTS = (0, 0.5, 2)


@dataclass(frozen=True)
class Jar:
    sha256: str
    size: int
    path: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def pinned_jars() -> list[Jar]:
    lines = (files(__package__) / "jars.lock").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(sha256, int(size), path) for sha256, size, path in rows]


def neo4j_jars() -> Path:
    """The folder that holds the server's whole class path."""
    return jar_folder(f"neo4j-{NEO4J_VERSION}", pinned_jars())


def jar_folder(name: str, jars: Sequence[Jar]) -> Path:
    """A cached folder of these jars, of which only the missing ones are downloaded."""
    folder = cache_folder() / name
    # Apart from the folder being built, so that finished jars outlive an interruption.
    arrivals = cache_folder() / f"{name}.arrivals"

    def build(empty: Path) -> None:
        arrivals.mkdir(exist_ok=True)
        _download_all([jar for jar in jars if not _is_intact(jar, arrivals)], arrivals)
        empty.rmdir()
        arrivals.rename(empty)

    # Disk cleaners remove single files from caches.
    if folder.is_dir() and not all(_has_right_size(jar, folder) for jar in jars):
        with suppress(OSError):  # Another command has begun the repair.
            folder.rename(arrivals)
    return cached_folder(name, build)


def _has_right_size(jar: Jar, folder: Path) -> bool:
    path = folder / jar.name
    return path.is_file() and path.stat().st_size == jar.size


def _is_intact(jar: Jar, folder: Path) -> bool:
    if not _has_right_size(jar, folder):
        return False
    with (folder / jar.name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == jar.sha256


def _repository() -> str:
    mirror = os.environ.get("PLAINGRAPH_MAVEN_URL")
    if not mirror:
        from jgo.constants import MAVEN_CENTRAL_URL  # Slow to import.

        return str(MAVEN_CENTRAL_URL)
    with suppress(httpx.InvalidURL):
        if httpx.URL(mirror).scheme in ("http", "https"):
            return mirror
    raise InputError("PLAINGRAPH_MAVEN_URL is not a web address. Give one that starts https://.")


def _download_all(jars: Sequence[Jar], folder: Path) -> None:
    cancelled = threading.Event()
    with (
        httpx.Client(base_url=_repository(), follow_redirects=True, timeout=30) as client,
        progress("Downloading Neo4j", sum(jar.size for jar in jars), unit="bytes") as advance,
        ThreadPoolExecutor(_THREADS) as threads,
    ):
        try:
            downloads = [
                threads.submit(_download, jar, folder, client, advance, cancelled) for jar in jars
            ]
            for download in as_completed(downloads):
                download.result()
        finally:
            cancelled.set()


def _download(
    jar: Jar, folder: Path, client: httpx.Client, advance: Advance, cancelled: threading.Event
) -> None:
    for pause in _PAUSES_BEFORE_ATTEMPTS:
        if cancelled.wait(pause):
            return
        received = 0
        try:
            with client.stream("GET", jar.path) as response, (folder / jar.name).open("wb") as file:
                response.raise_for_status()
                for chunk in response.iter_bytes():
                    if cancelled.is_set() or received > jar.size:
                        break
                    received += file.write(chunk)
                    advance(len(chunk))
            if _is_intact(jar, folder):
                return
            cause = "its SHA-256 checksum is not the pinned one"
        except httpx.HTTPStatusError as error:
            cause = f"HTTP status {error.response.status_code}"
        except httpx.HTTPError as error:
            cause = str(error) or type(error).__name__
        advance(-received)
    raise DownloadError(
        f"Could not download {jar.name} from {client.base_url.host} ({cause}). "
        "Check the network and run the command again, or set PLAINGRAPH_MAVEN_URL to a mirror."
    )
