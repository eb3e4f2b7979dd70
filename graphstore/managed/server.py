"""Starts, reports on and stops the managed server of one home."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from graphstore.managed import settings
from graphstore.managed.home import Login, ReadyServer, ServerFolder, bolt_uri, home_folder
from graphstore.managed.jars import NEO4J_VERSION, neo4j_jars
from graphstore.managed.java import find_java
from graphstore.managed.process import ServerProcess
from graphstore.managed.readiness import becomes_ready, exit_cause, start_failure
from simplifier.downloads import exclusive
from simplifier.errors import DatabaseError
from simplifier.progress import progress

_PORTS_TO_TRY = 3


@dataclass(frozen=True)
class ServerStatus:
    running: bool
    uri: str | None
    pid: int | None
    version: str
    folder: Path


class ManagedServer:
    """A home's own Neo4j, which outlives the command that starts it."""

    def __init__(self, home: Path | None = None) -> None:
        self._folder = ServerFolder(((home or home_folder()).expanduser() / "neo4j").resolve())

    @property
    def connection_file(self) -> Path:
        """JSON with the `uri`, `username` and `password` of the last start, for other tools."""
        return self._folder.connection_file

    @property
    def log_file(self) -> Path:
        return self._folder.log_file

    def start(self) -> Login:
        """Return once the server answers, after downloading and launching it if need be."""
        with self._locked():
            server = ServerProcess.find(self._folder)
            if server and not self._folder.data.exists():
                server.kill()  # Its home was deleted under it.
            elif server and (login := self._adopt(server)):
                return login
            return self._launch()

    def stop(self) -> bool:
        """Wait for the server to exit, and say whether it was running."""
        if not self._folder.path.exists() and not ServerProcess.find(self._folder):
            return False
        with self._locked():
            server = ServerProcess.find(self._folder)
            if server is None:
                return False
            if self._folder.data.exists():
                server.stop()
            else:
                server.kill()  # A clean shutdown would write fragments of the deleted store.
            return True

    def status(self) -> ServerStatus:
        server = ServerProcess.find(self._folder)
        return ServerStatus(
            running=server is not None,
            uri=bolt_uri(server.port) if server else None,
            pid=server.pid if server else None,
            version=NEO4J_VERSION,
            folder=self._folder.path,
        )

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self._folder.create()
            with exclusive(self._folder.lock_file, "start or stop Neo4j"):
                yield
        except OSError as error:
            raise DatabaseError(
                f"Could not run Neo4j in {self._folder.path} ({error}). "
                "Check that PLAINGRAPH_HOME is a writable folder with room."
            ) from error

    def _adopt(self, server: ServerProcess) -> Login | None:
        """The login of a server that another command launched, unless it is on its way out."""
        checked = self._folder.last_ready() == ReadyServer(server.pid, server.port)
        login = self._folder.login(server.port)
        if (checked and server.listening_addresses()) or self._wait_for(server, login):
            return login
        return None

    def _launch(self) -> Login:
        heap = settings.heap_megabytes()
        jars = neo4j_jars()
        java = find_java()
        last = self._folder.last_ready()
        # The same port as before lets clients that are still running reconnect.
        port = (last and _free_port(last.port)) or _free_port()
        for _ in range(_PORTS_TO_TRY):
            self._folder.prepare_launch(settings.configuration(port, heap))
            login = self._folder.login(port)
            server = ServerProcess.launch(java, settings.jvm_flags(heap), jars, self._folder, port)
            if self._wait_for(server, login):
                return login
            cause = exit_cause(self._folder)
            if _free_port(port) and "already in use" not in cause:
                break
            port = _free_port()  # Another program took the port while Java was loading.
        raise start_failure(cause, self._folder)

    def _wait_for(self, server: ServerProcess, login: Login) -> bool:
        with progress("Starting Neo4j", None):
            ready = becomes_ready(server, login, self._folder)
        if ready:
            self._folder.record_ready(server.pid, login)
        return ready


def _free_port(wanted: int = 0) -> int:
    """The wanted port, or 0 if it is taken. With none wanted, the system chooses."""
    with socket.socket() as probe:
        if sys.platform != "win32":  # As Neo4j does, so that closed connections do not count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((settings.LOOPBACK, wanted))
        except OSError:
            if wanted:
                return 0
            raise
        return int(probe.getsockname()[1])
