"""Fetches conda-forge packages through rattler, with no conda installed."""

import asyncio
from collections.abc import Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import rattler
from rattler.install import InstallerReporter
from rattler.package_streaming import download_to_writer, extract

from simplifier.errors import DownloadError
from simplifier.progress import Advance, progress

_CHANNEL = "conda-forge"


def install(specs: Sequence[str], folder: Path, final_folder: Path, cache: Path) -> None:
    """Install packages and their dependencies in `folder`, to work once moved to `final_folder`."""
    _run(_install(specs, folder, final_folder, cache), specs)


def unpack(specs: Sequence[str], folder: Path, cache: Path) -> None:
    """Unpack the newest match for each spec, since installing could need conda's own Python."""
    _run(_unpack(specs, folder, cache), specs)


def _run(work: Coroutine[Any, Any, None], specs: Sequence[str]) -> None:
    try:
        if _loop_is_running():
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, work).result()
        else:
            asyncio.run(work)  # In this thread, so that Ctrl-C cancels it.
    except DownloadError:
        raise
    except Exception as error:  # Rattler's errors have no narrower base.
        cause = " ".join(str(error).split())
        raise DownloadError(
            f"Could not fetch {_names(specs)} from {_CHANNEL} ({cause}). "
            "Check the network and run the command again."
        ) from error


def _loop_is_running() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _names(specs: Sequence[str]) -> str:
    return ", ".join(spec.partition("[")[0] for spec in specs)


async def _install(specs: Sequence[str], folder: Path, final_folder: Path, cache: Path) -> None:
    with progress(f"Looking up {_names(specs)}", None):
        records = await rattler.solve(
            [_CHANNEL],
            specs,
            gateway=rattler.Gateway(cache / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
    size = sum(record.size or 0 for record in records)
    with progress(f"Downloading {_names(specs)}", size, unit="bytes") as advance:
        await rattler.install(
            records,
            folder,
            alternative_target_prefix=final_folder,
            cache_dir=cache / "packages",
            execute_link_scripts=False,
            show_progress=False,
            reporter=_DownloadReporter(advance),  # type: ignore[abstract]  # The rest are no-ops.
        )


async def _unpack(specs: Sequence[str], folder: Path, cache: Path) -> None:
    gateway = rattler.Gateway(cache / "index")
    for spec in specs:
        record = await _newest_match(spec, gateway)
        name = record.name.normalized
        archive = folder / record.file_name
        with (
            archive.open("wb") as file,
            progress(f"Downloading {name}", record.size, unit="bytes") as advance,
        ):
            client = rattler.Client.default_client()
            await download_to_writer(client, record.url, _ReportingWriter(file, advance))
        sha256, _ = extract(archive, folder)
        archive.unlink()
        if sha256 != record.sha256:
            raise DownloadError(f"{name} arrived with the wrong checksum. Run the command again.")


async def _newest_match(spec: str, gateway: rattler.Gateway) -> rattler.RepoDataRecord:
    wanted = rattler.MatchSpec(spec)
    with progress(f"Looking up {_names([spec])}", None):
        found = await gateway.query(
            [_CHANNEL], [rattler.Subdir.current(), "noarch"], [wanted], recursive=False
        )
    matches = [record for records in found for record in records if wanted.matches(record)]
    if not matches:
        raise DownloadError(f"{_CHANNEL} has no package {spec}. Check for a newer Plaingraph.")
    return max(matches, key=lambda record: (record.version, record.build_number))


@dataclass
class _ReportingWriter:
    file: BinaryIO
    advance: Advance

    def write(self, chunk: bytes) -> int:
        self.advance(len(chunk))
        return self.file.write(chunk)


class _DownloadReporter(InstallerReporter):
    """Adds up rattler's running total for each package."""

    def __init__(self, advance: Advance) -> None:
        self._advance = advance
        self._received: dict[int, int] = {}

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._advance(progress - self._received.get(download_idx, 0))
        self._received[download_idx] = progress
