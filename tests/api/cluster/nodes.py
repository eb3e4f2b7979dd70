"""Real `plaingraph serve-node` processes on loopback, for tests."""

import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from tests.api.serving import eventually

SECRET = {"PLAINGRAPH_CLUSTER_TOKEN": "a-token-for-these-tests"}
# Ray takes about 15 seconds by default to give a node up.
_WATCHFUL = {"RAY_health_check_period_ms": "600"}


class Node:
    """It works in a folder of its own, so it cannot find a command's files by their names."""

    def __init__(self, folder, *options):
        self._log = Path(folder) / "node.log"
        command = [Path(sys.executable).with_name("plaingraph"), "serve-node", "--workers", "1"]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, *options],
                env=os.environ | SECRET | _WATCHFUL,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def started(self):
        def line():
            assert self.process.poll() is None, self._log.read_text()
            return re.search(r"logs are in (\S+)\n", self._log.read_text())

        self.folder = Path(eventually(line)[1]).parents[1]

    def listens(self, port):
        assert self.process.poll() is None, self._log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def family(self):
        process = psutil.Process(self.process.pid)
        return [process, *process.children(recursive=True)]

    def held_at_work(self):
        """The worker, suspended, if it has work in hand. Ray shows that in its title."""
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                if "ray::Actor" in "".join(process.cmdline()):
                    process.suspend()
                    if "Actor.call" in "".join(process.cmdline()):
                        return process
                    process.resume()
        return None

    def stop(self):
        self.process.terminate()
        self.process.wait(60)
