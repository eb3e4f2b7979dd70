"""The local Neo4j server that Plaingraph downloads and runs when the user names none."""

from graphstore.managed.home import Login, home_folder
from graphstore.managed.server import ManagedServer, ServerStatus

__all__ = ["Login", "ManagedServer", "ServerStatus", "home_folder"]
