"""Tells which of several files only make sense together: tables of nodes, and their edges."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from graphstore.readers.delimited import delimited_table
from graphstore.readers.json_lines import JsonLines
from graphstore.readers.ledger import Ledger
from graphstore.readers.mapping import load_mapping
from graphstore.readers.node_rows import Nodes
from graphstore.readers.source import suffix

_DELIMITED = (".csv", ".tsv", ".tab", ".txt", ".sif")


def paired(paths: Sequence[Path], mapping: Path | None) -> list[Path]:
    """All the tables of nodes and of edges, if there are both."""
    roles = {path: role(path, mapping) for path in paths} if len(paths) > 1 else {}
    if not {"nodes", "edges"} <= set(roles.values()):
        return []
    return [path for path, found in roles.items() if found]


def role(path: Path, mapping_file: Path | None) -> Literal["nodes", "edges"] | None:
    mapping = load_mapping(mapping_file)
    if suffix(path) in (".jsonl", ".ndjson"):
        file = JsonLines(path, Nodes(Ledger()), mapping)
        if file.has_edges():
            return "edges"
        alone, beside = (file.holds_records(beside_edges=there) for there in (False, True))
        return "nodes" if alone and not beside else None
    if suffix(path) in (".xlsx", ".xlsm"):
        from graphstore.readers.workbook import workbook_tables

        tables = workbook_tables(path, Ledger(), mapping)
    elif suffix(path) in _DELIMITED:
        tables = [delimited_table(path, mapping)]
    else:
        return None
    return "edges" if any(table.header.layout.edge for table in tables) else "nodes"
