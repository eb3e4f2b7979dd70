"""Waits until a launched server answers safely, and says why when it does not."""

import re
import time

from cypher import statement
from graphstore.managed.home import Login, ServerFolder
from graphstore.managed.process import ServerProcess
from graphstore.managed.settings import LOOPBACK, SAFETY_SETTINGS
from simplifier.errors import DatabaseError

_SECONDS_TO_START = 300
# From the most telling line of a failure to the least. The last match is the root cause.
_CAUSE_PATTERNS = (r"^Caused by: (.+)", r"\bERROR\s+(.+)", r"^(\S.*)")
_LONGEST_CAUSE = 300


def becomes_ready(server: ServerProcess, login: Login, folder: ServerFolder) -> bool:
    """True once the server answers, and False if it exits first."""
    deadline = time.monotonic() + _SECONDS_TO_START
    problem = "it opened no port"
    while server.is_alive():
        # Until our process holds the port, the password could go to a stranger.
        if addresses := server.listening_addresses():
            if addresses != {(LOOPBACK, server.port)}:
                server.stop()
                raise start_failure(f"it listened on {sorted(addresses)}", folder)
            try:
                settings = _effective_settings(login, folder)
            except ConnectionError as error:
                problem = str(error)
            else:
                if wrong := [n for n, value in SAFETY_SETTINGS.items() if settings.get(n) != value]:
                    server.stop()
                    raise start_failure(f"it ignored {', '.join(wrong)}", folder)
                return True
        if time.monotonic() > deadline:
            server.stop()
            raise start_failure(f"after {_SECONDS_TO_START} seconds, {problem}", folder)
        time.sleep(0.1)
    return False


def exit_cause(folder: ServerFolder) -> str:
    log = folder.log_file.read_text(encoding="utf-8", errors="replace")
    if "exceeds physical memory" in log:  # Neo4j's own advice names settings that we overwrite.
        return "its heap does not fit in this machine's memory, so lower PLAINGRAPH_NEO4J_HEAP"
    complaints = re.sub(r"^\S+ \S+ (INFO|WARN) .*", "", log, flags=re.MULTILINE)
    for pattern in _CAUSE_PATTERNS:
        if causes := re.findall(pattern, complaints, re.MULTILINE):
            return str(causes[-1])
    return "it was killed, perhaps for lack of memory"


def start_failure(cause: str, folder: ServerFolder) -> DatabaseError:
    cause = " ".join(cause.split())[:_LONGEST_CAUSE].rstrip(".")
    return DatabaseError(f"Neo4j did not start: {cause}. See {folder.log_file}.")


def _effective_settings(login: Login, folder: ServerFolder) -> dict[str, str]:
    # The driver is slow to import, and status and stop do without it.
    from neo4j import GraphDatabase
    from neo4j.exceptions import AuthError, DriverError, Neo4jError

    auth = (login.username, login.password)
    try:
        with (
            GraphDatabase.driver(login.uri, auth=auth, telemetry_disabled=True) as driver,
            driver.session(database="neo4j") as session,
        ):
            rows = session.run(statement("server_settings"), names=list(SAFETY_SETTINGS))
            return {row["name"]: row["value"] for row in rows}
    except AuthError as error:  # Never retried: three failures lock the user out.
        raise DatabaseError(
            f"Neo4j refused the password in {folder.password_file}. "
            "If you changed the password, write the new one there."
        ) from error
    except (DriverError, Neo4jError) as error:
        raise ConnectionError(str(error)) from error
