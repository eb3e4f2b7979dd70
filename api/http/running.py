"""Runs an app under uvicorn, with logs that hold nothing of the users'."""

import socket
import sys

import uvicorn
from starlette.types import ASGIApp

from api.logs import start_logging
from simplifier.errors import InputError
from simplifier.progress import show_progress

_SECONDS_TO_FINISH = 5


def listen(host: str, port: int) -> socket.socket:
    """Call this first, so that a port in use is reported before anything slow starts."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Serve until SIGINT or SIGTERM. There is no access log, since paths hold names."""
    show_progress(False)
    start_logging()
    host, port = listener.getsockname()[:2]
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    print(f"Listening on {address}", file=sys.stderr, flush=True)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        # Longer than clients keep an idle connection, so that it is never closed under a request.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    try:
        uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
