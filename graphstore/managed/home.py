"""The files that the managed server keeps in a home: its data, password and address."""

import hashlib
import json
import os
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from graphstore.managed.settings import LOOPBACK
from simplifier.errors import DatabaseError

_USERNAME = "neo4j"
_HASH_ROUNDS = 1024


def home_folder() -> Path:
    """PLAINGRAPH_HOME, or the platform's usual folder. It need not exist yet."""
    chosen = os.environ.get("PLAINGRAPH_HOME")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return user_data_path("plaingraph", appauthor=False)


@dataclass(frozen=True)
class Login:
    uri: str
    username: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class ReadyServer:
    """The server that last answered. It may have ended since."""

    pid: int
    port: int


def bolt_uri(port: int) -> str:
    return f"bolt://{LOOPBACK}:{port}"


class ServerFolder:
    """Neo4j's own folder. Callers hold `lock_file` while they change it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = path / "data"
        self.lock_file = path / "lock"
        self.password_file = path / "password"
        self.connection_file = path / "connection.json"
        self.configuration_file = path / "conf" / "neo4j.conf"
        self.log_file = path / "logs" / "console.log"
        self._databases = self.data / "databases"
        self._first_start_marker = self.data / "first-start-unfinished"

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.chmod(0o700)

    def prepare_launch(self, configuration: str) -> None:
        """Write all that a launch needs. Safe to repeat after an interruption at any point."""
        if self._first_start_marker.exists() and self._databases.exists():
            # Neo4j cannot always recover a half-created store. No command has written to this
            # one, but someone may have copied a backup over it, so it is not deleted.
            self.data.rename(self.path / f"data-unfinished-{secrets.token_hex(4)}")
        for name in ("conf", "data/dbms", "import", "logs"):
            (self.path / name).mkdir(parents=True, exist_ok=True)
        if not self._databases.exists():
            self._first_start_marker.touch()
            password = secrets.token_hex(24)
            _write_privately(self.password_file, f"{password}\n")
            _write_privately(self.data / "dbms" / "auth.ini", _initial_user(password))
        _write_privately(self.configuration_file, configuration)
        self.connection_file.unlink(missing_ok=True)

    def login(self, port: int) -> Login:
        try:
            password = self.password_file.read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            raise DatabaseError(
                f"The database's password file is missing. Restore {self.password_file}, "
                f"or move {self.path} away to begin with an empty database."
            ) from None
        return Login(bolt_uri(port), _USERNAME, password)

    def record_ready(self, pid: int, login: Login) -> None:
        self._first_start_marker.unlink(missing_ok=True)
        record = asdict(login) | {"pid": pid}
        _write_privately(self.connection_file, json.dumps(record, indent=2) + "\n")

    def last_ready(self) -> ReadyServer | None:
        try:
            record = json.loads(self.connection_file.read_bytes())
            return ReadyServer(int(record["pid"]), urlsplit(str(record["uri"])).port or 0)
        except (OSError, ValueError, KeyError, TypeError):
            return None


def _initial_user(password: str) -> str:
    """What `neo4j-admin dbms set-initial-password` writes, without the wait for its JVM."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(_HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    return f"{_USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{_HASH_ROUNDS}:\n"


def _write_privately(path: Path, text: str) -> None:
    draft = path.with_name(f"{path.name}.new")
    draft.touch(mode=0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
