"""Runs the compose file's services as plain processes, with its commands, settings and checks."""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import yaml

from tests.api.serving import eventually

DOCKER = Path(__file__).parents[2] / "docker"
COMPOSE = yaml.safe_load((DOCKER / "compose.yaml").read_text())
SERVICES = COMPOSE["services"]

_VARIABLE = re.compile(r"\$\$|\$\{(\w+):\?[^}]*\}")


def port_of(name):
    """The port that a service listens on in its container."""
    command = SERVICES[name].get("command")
    return command[command.index("--port") + 1] if command else "7687"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


class Layout:
    """Only addresses differ from the file: each service is on loopback, at its port in `ports`."""

    def __init__(self, folder, variables, ports):
        self._folder, self._variables, self._ports = folder, variables, ports
        self._processes = {}

    def url(self, name):
        return f"http://127.0.0.1:{self._ports[name]}"

    def log(self, name):
        return (self._folder / f"{name}.log").read_text()

    def start(self, name):
        command = self._words(name, ["plaingraph", *SERVICES[name]["command"]])
        with (self._folder / f"{name}.log").open("w") as log:
            self._processes[name] = subprocess.Popen(
                command, env=self._environment(name), cwd=self._folder, stdout=log, stderr=log
            )

    def run(self, name, *words):
        """As `docker compose exec`."""
        options = {"env": self._environment(name), "cwd": self._folder, "text": True}
        return subprocess.run(self._words(name, words), capture_output=True, **options)

    def is_healthy(self, name):
        form, *words = SERVICES[name]["healthcheck"]["test"]
        assert form == "CMD" and words[-1] == port_of(name)
        return self.run(name, *words).returncode == 0

    def wait(self, name):
        def is_up():
            assert self._processes[name].poll() is None, self.log(name)
            time.sleep(0.5)  # Each check starts a process.
            return self.is_healthy(name)

        eventually(is_up, seconds=900)

    def stop(self):
        for process in self._processes.values():
            process.terminate()
        for process in self._processes.values():
            process.wait(60)

    def _words(self, name, words):
        moved = {"0.0.0.0": "127.0.0.1", port_of(name): str(self._ports[name])}
        return [self._filled(moved.get(word, word)) for word in words]

    def _environment(self, name):
        own = ("PLAINGRAPH_", "NEO4J_")
        settings = {
            key: value
            for key, value in os.environ.items()
            if not key.startswith(own) or key == "PLAINGRAPH_CACHE"
        }
        settings["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{settings['PATH']}"
        settings["PLAINGRAPH_HOME"] = str(self._folder / "home")
        for key, value in SERVICES[name]["environment"].items():
            if value is not None:
                settings[key] = self._reached(name, self._filled(value))
        return settings

    def _filled(self, text):
        return _VARIABLE.sub(lambda found: self._variables[found[1]] if found[1] else "$", text)

    def _reached(self, name, value):
        scheme, is_address, place = value.partition("://")
        if not is_address:
            return value
        other, _, port = place.partition(":")
        assert port == port_of(other)
        assert set(SERVICES[name]["networks"]) & set(SERVICES[other]["networks"])
        return f"{scheme}://127.0.0.1:{self._ports[other]}"
