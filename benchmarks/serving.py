"""A real `plaingraph serve` on loopback, and clients of workspaces that are erased afterwards."""

import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from graphstore import Store
from graphstore.database import Database
from graphstore.service import keys


@contextmanager
def server() -> Iterator[tuple[psutil.Process, str]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(Path(sys.executable).with_name("plaingraph")), "serve", "--port", str(port)]
    process, url = subprocess.Popen(command), f"http://127.0.0.1:{port}"
    try:
        while not _is_ready(url):
            if process.poll() is not None:
                raise SystemExit("The server did not start.")
            time.sleep(0.5)
        yield psutil.Process(process.pid), url
    finally:
        process.terminate()
        process.wait()


def _is_ready(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/readyz", trust_env=False).is_success
    return False


@contextmanager
def scratch_client(url: str) -> Iterator[tuple[httpx.Client, Store]]:
    with closing(Database(f"benchmark-{secrets.token_hex(4)}")) as database:
        secret, key = keys.create(database, "write")
        headers, store = {"Authorization": f"Bearer {secret}"}, Store(database)
        try:
            with httpx.Client(
                base_url=url, headers=headers, timeout=600, trust_env=False
            ) as client:
                yield client, store
        finally:
            keys.revoke(database, key.id)
            for graph in store.graphs():
                store.erase(graph.graph)
