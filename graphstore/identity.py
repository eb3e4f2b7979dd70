"""Tells whether two processes have the same database, which their addresses for it do not."""

from graphstore.database import Database


def identity(database: Database) -> str:
    return str(database.read("server_identity")[0]["id"])
