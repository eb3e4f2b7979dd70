"""The connection to Neo4j: who to log in as, transactions, errors and migrations."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import neo4j
from neo4j import exceptions

from cypher import migrations, statement
from graphstore.managed import Login, ManagedServer
from simplifier.errors import DatabaseError, InputError

OLDEST_SERVER = (5, 26)

Rows = list[neo4j.Record]
Run = Callable[..., Rows]
T = TypeVar("T")


def own_server() -> Login | None:
    """The user's server, if NEO4J_URI names one."""
    if uri := os.environ.get("NEO4J_URI"):
        username = os.environ.get("NEO4J_USERNAME") or "neo4j"
        return Login(uri, username, os.environ.get("NEO4J_PASSWORD", ""))
    return None


class Database:
    """Runs named statements. Each gets the workspace as a parameter."""

    def __init__(self, workspace: str) -> None:
        if not re.fullmatch(r"[\w.-]{1,64}", workspace):
            raise InputError("A workspace's name has 1 to 64 letters, digits, dots or dashes.")
        own = own_server()
        login = own or ManagedServer().start()
        self.workspace = workspace
        self.address = re.sub(r"//.*@", "//", login.uri)
        self._name = (os.environ.get("NEO4J_DATABASE") or None) if own else "neo4j"
        with self._clear_errors():
            self._driver = neo4j.GraphDatabase.driver(
                login.uri,
                auth=(login.username, login.password) if login.password else None,
                telemetry_disabled=True,
                connection_timeout=10,
                connection_acquisition_timeout=15,
                max_transaction_retry_time=15,
                notifications_min_severity="OFF",
            )
        try:
            with self._clear_errors():
                self._driver.verify_connectivity()
            self.server_version = self._checked_version()
            self._migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> Rows:
        with self._session() as session:
            return session.execute_read(lambda tx: self._runner(tx)(name, **parameters))

    def write(self, name: str, /, **parameters: Any) -> Rows:
        return self.transaction(lambda run: run(name, **parameters))

    def transaction(self, work: Callable[[Run], T]) -> T:
        """All that `work` runs is stored, or none of it. It may be called again after a failure."""
        with self._session() as session:
            return session.execute_write(lambda tx: work(self._runner(tx)))

    def _runner(self, tx: neo4j.ManagedTransaction) -> Run:
        def run(name: str, /, **parameters: Any) -> Rows:
            return list(tx.run(cast(Any, statement(name)), parameters, workspace=self.workspace))

        return run

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        with self._clear_errors(), self._driver.session(database=self._name) as session:
            yield session

    def _checked_version(self) -> str:
        version = str(self.read("server_version")[0]["version"])
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_SERVER:
            raise DatabaseError(f"Neo4j at {self.address} is {version}. It must be 5.26 or later.")
        return version

    def _migrate(self) -> None:
        known = migrations()
        current = self.read("schema_version")[0]["version"]
        if current > known[-1][0]:
            raise DatabaseError(
                f"The database has schema {current}, from a later Plaingraph. Upgrade this one."
            )
        for number, statements in known:
            if number > current:
                # Schema and data cannot share a transaction, so each statement must be repeatable.
                for text in statements:
                    with self._session() as session:
                        session.execute_write(_run_migration, text)
                self.write("schema_advance", version=number)

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError as error:
            raise DatabaseError(
                f"Neo4j at {self.address} refused the login. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except exceptions.ConfigurationError as error:
            raise InputError("NEO4J_URI is not an address such as bolt://host:7687.") from error
        except exceptions.Neo4jError as error:
            if error.code.endswith("DatabaseNotFound"):
                raise DatabaseError(
                    f"Neo4j at {self.address} has no database {self._name}. Check NEO4J_DATABASE."
                ) from error
            # The server's own message can quote users' text, so only its code is passed on.
            raise DatabaseError(f"Neo4j at {self.address} answered {error.code}.") from error
        except (exceptions.DriverError, ValueError, OSError) as error:
            raise DatabaseError(
                f"Neo4j at {self.address} cannot be reached. "
                "Check that it is running, and NEO4J_URI if you set it."
            ) from error


def _run_migration(tx: neo4j.ManagedTransaction, text: Any) -> None:
    tx.run(text).consume()
