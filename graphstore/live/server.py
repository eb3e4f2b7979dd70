"""One transaction on the user's server. Unlike the store's connection, it sets up no schema."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from cypher import statement
from simplifier.errors import DatabaseError, InputError

VARIABLES = "PLAINGRAPH_SOURCE_"

_DEFAULT_PORT = 7687
_NOT_AN_ADDRESS = "The Neo4j address must look like bolt://host:7687 or neo4j+s://host."
_WRITING = ("AccessMode", "Forbidden", "ForbiddenOnReadOnlyDatabase", "NotALeader")


def _host(uri: str) -> str:
    try:
        parts = urlsplit(uri)
        port = parts.port or _DEFAULT_PORT
    except ValueError:
        raise InputError(_NOT_AN_ADDRESS) from None
    if not parts.hostname:
        raise InputError(_NOT_AN_ADDRESS)
    return f"{'127.0.0.1' if parts.hostname == 'localhost' else parts.hostname}:{port}"


def _setting(name: str, uri: str) -> str:
    """The store's login stands in for the source's, but is never sent to another server."""
    if value := os.environ.get(VARIABLES + name):
        return value
    is_same = _host(os.environ.get("NEO4J_URI") or uri) == _host(uri)
    return os.environ.get(f"NEO4J_{name}", "") if is_same else ""


@contextmanager
def transaction(uri: str, *, writing: bool = False) -> Iterator[neo4j.Transaction]:
    """The server itself refuses any write unless `writing`, and only then is anything committed."""
    if "@" in uri:
        raise InputError(
            f"Leave the login out of the address. Set {VARIABLES}USERNAME and {VARIABLES}PASSWORD."
        )
    host, password = _host(uri), _setting("PASSWORD", uri)
    with (
        _clear_errors(host, writing),
        neo4j.GraphDatabase.driver(
            uri,
            auth=(_setting("USERNAME", uri) or "neo4j", password) if password else None,
            telemetry_disabled=True,
            connection_timeout=10,
            connection_acquisition_timeout=15,
            notifications_min_severity="OFF",
        ) as driver,
        driver.session(
            database=_setting("DATABASE", uri) or None,
            default_access_mode=neo4j.WRITE_ACCESS if writing else neo4j.READ_ACCESS,
        ) as session,
    ):
        # Closing the session rolls back whatever was not committed.
        opened = session.begin_transaction()
        yield opened
        if writing:
            opened.commit()


def run(opened: neo4j.Transaction, name: str, **parameters: Any) -> neo4j.Result:
    return opened.run(cast(Any, statement(f"live/{name}")), parameters)


@contextmanager
def _clear_errors(host: str, writing: bool) -> Iterator[None]:
    try:
        yield
    except exceptions.AuthError as error:
        raise DatabaseError(
            f"Neo4j at {host} refused the login. Check {VARIABLES}USERNAME and {VARIABLES}PASSWORD."
        ) from error
    except exceptions.ConfigurationError as error:
        raise InputError(_NOT_AN_ADDRESS) from error
    except exceptions.Neo4jError as error:
        code = error.code.rpartition(".")[2]
        if code == "DatabaseNotFound":
            raise DatabaseError(
                f"Neo4j at {host} has no such database. Check {VARIABLES}DATABASE."
            ) from error
        if not writing and code in _WRITING:
            raise InputError(
                "Neo4j refused the query: it writes, or needs rights that this login lacks. "
                "The connection is read-only."
            ) from error
        if not writing and code in ("SyntaxError", "ParameterMissing", "SemanticError"):
            # These quote only the user's own query. Other messages can quote their data.
            cause = error.message.partition("\n")[0]
            cause = cause if len(cause) < 200 else f"{cause[:120]} ... {cause[-50:]}"
            raise InputError(f"Neo4j cannot run the query: {cause}") from error
        raise DatabaseError(f"Neo4j at {host} answered {error.code}.") from error
    except (exceptions.DriverError, OSError, ValueError) as error:
        raise DatabaseError(
            f"Neo4j at {host} cannot be reached. Check the address, and that it is running."
        ) from error
