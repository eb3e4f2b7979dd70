"""A real `plaingraph serve` process, for tests."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx


def eventually(condition, seconds=300):
    """The first true value of `condition`. The deadline only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


class Server:
    """`log` is the file of its standard error, and `scratch` its folder for temporary files."""

    def __init__(self, folder, *options, env=None):
        self.log, self.scratch = Path(folder) / "serve.log", Path(folder) / "scratch"
        self.scratch.mkdir(exist_ok=True)
        command = [str(Path(sys.executable).with_name("plaingraph")), "serve", "--port", "0"]
        usual = {"TMPDIR": str(self.scratch), "PLAINGRAPH_WARM_UP": "0"}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, *map(str, options)],
                env=os.environ | usual | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.url = eventually(self._address)[1]

    def client(self, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return httpx.Client(base_url=self.url, headers=headers, timeout=300, trust_env=False)

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def _address(self):
        assert self.process.poll() is None, self.log.read_text()
        return re.search(r"Listening on (\S+)\n", self.log.read_text())


def finished(client, job):
    """The job, once it has ended."""

    def ended():
        answer = client.get(f"/v1/jobs/{job}")
        if answer.status_code == 503:
            return None
        found = answer.raise_for_status().json()
        return found["state"] not in ("queued", "running") and found

    return eventually(ended)
