"""The server's operating-system process: launching it, recognising it and ending it."""

import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from graphstore.managed.home import ServerFolder
from graphstore.managed.java import java_environment
from simplifier.errors import DatabaseError

_MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
# Marks the process as ours, and tells its port even if the launching command recorded nothing.
_PORT_FLAG = "-Dplaingraph.port="
_SECONDS_TO_EXIT = 60


@dataclass(frozen=True)
class ServerProcess:
    _process: psutil.Process
    port: int

    @classmethod
    def launch(
        cls, java: Path, flags: Sequence[str], jars: Path, folder: ServerFolder, port: int
    ) -> "ServerProcess":
        """Start a server that shares no terminal, signal or pipe with this process."""
        command = [
            *(str(java), *flags, f"{_PORT_FLAG}{port}", "-cp", str(jars / "*"), _MAIN_CLASS),
            f"--home-dir={folder.path}",
            f"--config-dir={folder.configuration_file.parent}",
            "--console-mode",
        ]
        windows_flags = 0
        if sys.platform == "win32":
            windows_flags = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
        with folder.log_file.open("wb") as log:
            child = subprocess.Popen(
                command,
                cwd=folder.path,
                env=java_environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                creationflags=windows_flags,
            )
        process = psutil.Process(child.pid)
        # A long-lived caller would otherwise collect zombies.
        threading.Thread(target=child.wait, daemon=True).start()
        return cls(process, port)

    @classmethod
    def find(cls, folder: ServerFolder) -> "ServerProcess | None":
        """The server that runs in this folder. A recorded pid only says where to look first."""
        last = folder.last_ready()
        for pid in [*([last.pid] if last else []), *psutil.pids()]:
            with suppress(psutil.Error, OSError, ValueError):
                process = psutil.Process(pid)
                command = process.cmdline()
                ports = [word for word in command if word.startswith(_PORT_FLAG)]
                if ports and _MAIN_CLASS in command and _runs_in(process, folder.path):
                    return cls(process, int(ports[0].removeprefix(_PORT_FLAG)))
        return None

    @property
    def pid(self) -> int:
        return self._process.pid

    def is_alive(self) -> bool:
        try:
            return self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def listening_addresses(self) -> set[tuple[str, int]]:
        try:
            sockets = self._process.net_connections("tcp")
        except psutil.Error:
            return set()
        return {
            (socket.laddr.ip, socket.laddr.port)
            for socket in sockets
            if socket.status == psutil.CONN_LISTEN and socket.laddr
        }

    def stop(self) -> None:
        """Ask for a clean shutdown, and insist if none comes."""
        with suppress(psutil.NoSuchProcess):
            self._process.terminate()
        if not self._exits():
            self.kill()

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        if not self._exits():
            raise DatabaseError(f"Neo4j (process {self.pid}) will not end. Check its disk.")

    def _exits(self) -> bool:
        # psutil's own wait never ends for a zombie, and a container may have no one to reap it.
        deadline = time.monotonic() + _SECONDS_TO_EXIT
        while self.is_alive() and time.monotonic() < deadline:
            time.sleep(0.05)
        return not self.is_alive()


def _runs_in(process: psutil.Process, folder: Path) -> bool:
    working_folder = Path(process.cwd())
    return working_folder == folder or working_folder.samefile(folder)
