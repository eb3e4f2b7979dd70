"""Imports Ray, set to contact no other host and to print nothing, and connects to a cluster."""

import logging
import os
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from simplifier.errors import InputError, PlaingraphError

NAMESPACE = "plaingraph"
PORT = 6379
TOKEN = "PLAINGRAPH_CLUSTER_TOKEN"

_SHORTEST_TOKEN = 16
_CONNECT_SECONDS = 5
_SETTINGS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Otherwise Ray finds its own address from the route to a public name server, and listens
    # there even when it was given loopback. Each of our nodes is told its address.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_AUTH_MODE": "token",
    "RAY_DISABLE_FAILURE_SIGNAL_HANDLER": "1",
}
# Ray's own defaults try for many minutes at an address where something else answers.
_IMPATIENCE = {
    "RAY_NUM_REDIS_GET_RETRIES": "1",
    "RAY_py_gcs_connect_timeout_s": str(_CONNECT_SECONDS),
    "RAY_gcs_server_request_timeout_seconds": "15",
}


class ClusterError(PlaingraphError):
    """The cluster cannot be reached, or cannot do the work."""


def checked(address: str) -> str:
    """HOST:PORT. It reports all that is wrong with the settings, and imports nothing."""
    _token()
    host, port = _parts(address)
    return joined(host, port)


def joined(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def require_answer(address: str) -> None:
    try:
        socket.create_connection(_parts(address), _CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        raise ClusterError(
            f"The cluster at {address} cannot be reached. "
            "Check its address, and that `plaingraph serve-node` runs there."
        ) from error


def load_ray() -> Any:
    """Ray reads its settings as it is imported, and its processes inherit them."""
    os.environ.update(_SETTINGS, RAY_AUTH_TOKEN=_token())
    import ray
    from ray._private import utils, worker

    logging.getLogger("ray").setLevel(logging.CRITICAL)
    # Ray would keep our command line, which can name a patient, and print to standard output.
    utils.get_entrypoint_name = lambda: "plaingraph"
    worker.listen_error_messages = lambda *_: None
    return ray


def be_impatient() -> None:
    """For a process that starts no node, before it loads Ray."""
    for name, value in _IMPATIENCE.items():
        os.environ.setdefault(name, value)


@contextmanager
def connected(address: str, folder: str | None = None) -> Iterator[Any]:
    """Ray, connected through a node of this machine: the one in `folder`, if that is given."""
    require_answer(address)
    ray, on_termination = load_ray(), signal.getsignal(signal.SIGTERM)
    with clear_errors(address):
        ray.init(
            address,
            namespace=NAMESPACE,
            configure_logging=False,
            log_to_driver=False,
            _temp_dir=folder,
        )
    signal.signal(signal.SIGTERM, on_termination)
    try:
        yield ray
    finally:
        ray.shutdown()


@contextmanager
def clear_errors(address: str) -> Iterator[None]:
    from ray.exceptions import AuthenticationError, RayError

    try:
        with _silenced():
            yield
    except AuthenticationError as error:
        raise ClusterError(f"The cluster at {address} refused the token. Check {TOKEN}.") from error
    except (RayError, RuntimeError, OSError) as error:
        raise ClusterError(
            f"Could not join the cluster at {address}. It needs `plaingraph serve-node` there and "
            "on this machine, with the same versions of Python and Ray."
        ) from error


@contextmanager
def _silenced() -> Iterator[None]:
    """Until Ray has its log files, its C++ writes to our standard output and error."""
    kept = {} if os.environ.get("PLAINGRAPH_DEBUG") else {2: os.dup(2)}
    kept[1] = os.dup(1)
    with Path(os.devnull).open("w") as nowhere:
        for stream in kept:
            os.dup2(nowhere.fileno(), stream)
    try:
        yield
    finally:
        for stream, copy in kept.items():
            os.dup2(copy, stream)
            os.close(copy)


def _token() -> str:
    if find_spec("ray") is None:
        raise InputError("A cluster needs Ray. Install Plaingraph with its extra: plaingraph[ray].")
    token = os.environ.get(TOKEN, "").strip()
    if len(token) < _SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
        raise InputError(
            f"Set {TOKEN} to the cluster's secret, of at least {_SHORTEST_TOKEN} ASCII characters."
        )
    return token


def _parts(address: str) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{address}")
        if parts.hostname and parts.netloc == address and "@" not in address:
            return parts.hostname, parts.port or PORT
    except ValueError:
        pass
    raise InputError("A cluster's address is its first node's, such as 10.0.0.1:6379.")
