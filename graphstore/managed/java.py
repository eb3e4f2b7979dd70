"""Finds or fetches a Java that Neo4j supports."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from simplifier.downloads import conda_prefix
from simplifier.errors import DatabaseError

_SUPPORTED_VERSIONS = ("17", "21")
_FETCHED_VERSION = "21"
# Options meant for the user's other programs, and the login to their other server.
_WITHHELD_VARIABLES = ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "NEO4J_")


def find_java() -> Path:
    """The user's Java if it is suitable, or else OpenJDK from the cache."""
    return installed_java() or _fetched_java()


def installed_java() -> Path | None:
    """The first supported Java in JAVA_HOME or on PATH."""
    folders = [Path(folder) for folder in os.get_exec_path()]
    if java_home := os.environ.get("JAVA_HOME"):
        folders.insert(0, Path(java_home, "bin"))
    return next(filter(None, map(_supported_java_in, folders)), None)


def java_environment() -> dict[str, str]:
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(_WITHHELD_VARIABLES)
    }
    if sys.platform == "linux" and sys.getfilesystemencoding() == "utf-8":
        # In the C locale Python uses UTF-8 for file names, but Java uses ASCII.
        environment["LC_ALL"] = "C.UTF-8"
    return environment


def _fetched_java() -> Path:
    prefix = conda_prefix(f"openjdk-{_FETCHED_VERSION}", [f"openjdk {_FETCHED_VERSION}.*"])
    jvm = prefix / ("Library/lib/jvm" if sys.platform == "win32" else "lib/jvm")
    java = _supported_java_in(jvm / "bin")
    if java is None:
        raise DatabaseError(
            f"The Java in {prefix} does not run. Delete that folder to fetch it again, "
            f"or set JAVA_HOME to Java {' or '.join(_SUPPORTED_VERSIONS)}."
        )
    return java


def _supported_java_in(folder: Path) -> Path | None:
    java = shutil.which("java", path=folder)
    if java is None:
        return None
    try:
        report = subprocess.run(
            [java, "-XshowSettings:properties", "-version"],
            env=java_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=60,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    properties = dict(re.findall(r"^\s*(\S+) = (.*?)\r?$", os.fsdecode(report.stderr), re.M))
    if properties.get("java.specification.version") not in _SUPPORTED_VERSIONS:
        return None
    # A version manager's shim may choose another Java once it runs in the server's folder.
    real_java = shutil.which("java", path=Path(properties.get("java.home", folder), "bin"))
    return Path(real_java or java).absolute()
