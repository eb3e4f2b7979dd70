"""Works out from a header whether a table holds edges or nodes, and which column does what."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graphstore.readers import cells
from graphstore.readers.cells import Column, listed
from graphstore.readers.details import use_of
from graphstore.readers.mapping import EDGE_ROLES, NODE_ROLES, Mapping
from simplifier.errors import InputError

Roles = dict[str, int]
_ENDS = ("subject", "object")
_PLAIN_ENDS = ("subject", "object", "head", "tail")


@dataclass(frozen=True, slots=True)
class Layout:
    """`edge` and `node` give each role its column. Both are set where nodes and edges are mixed.

    `uses` overrides what a column's name suggests. `predicate` serves edges that have none.
    """

    columns: tuple[Column, ...]
    edge: Roles
    node: Roles
    uses: dict[int, str]
    predicate: str = ""


def find_layout(
    titles: Sequence[str], mapping: Mapping, name: str, sample: Sequence[Sequence[str]] = ()
) -> Layout | None:
    """None if these titles are not the header of a graph. `sample` is the rows that follow."""
    columns = tuple(map(cells.column, titles))
    uses = dict.fromkeys(_matching(columns, mapping.keep), "kept")
    uses |= dict.fromkeys(_matching(columns, (*mapping.ignore, ":IGNORE")), "ignored")
    given = {r: at for r, title in mapping.columns.items() for at in _matching(columns, [title])}
    free = {
        c.key: at for at, c in enumerate(columns) if at not in uses and at not in given.values()
    }

    def seen(at: int) -> list[str]:
        return [text for row in sample if at < len(row) and (text := row[at].strip().lower())]

    if "type" in free and {*seen(free["type"])} and {*seen(free["type"])} <= {*_directions()}:
        uses[free.pop("type")] = "note"
    if columns and not columns[0].title and all(text.isdigit() for text in seen(0)):
        uses[0] = "note"  # A data frame's index.
    edge = _ends(free, given) | {role: at for role, at in given.items() if role in EDGE_ROLES}
    node = _node_roles(free, columns) | {r: at for r, at in given.items() if r in NODE_ROLES}
    predicate = mapping.predicate
    is_mapped_node = given.keys() & {"id", "name"} and not given.keys() & set(_ENDS)
    if all(end in edge for end in _ENDS) and not is_mapped_node:
        is_network = columns[edge["subject"]].key.split("_")[0] in ("source", "src", "from")
        for key in listed("bookkeeping", "measures") if is_network else ():
            if key in free and sample and all(map(cells.NUMBER.fullmatch, seen(free[key]))):
                uses.setdefault(free[key], "note")
        if not predicate and "predicate" not in edge:
            edge |= _predicate(free, edge, node, columns, name)
        rest = set(free.values()) - {*edge.values(), *uses}
        if is_network and all(use_of(columns[at]) == "note" for at in rest):
            predicate = predicate or " ".join(listed("edges", "untyped"))
        if predicate or "predicate" in edge:
            is_mixed = {":id", ":label", ":type"} <= free.keys()
            return Layout(columns, edge, node if is_mixed else {}, uses, predicate)
    if is_mapped_node or _holds_nodes(node, free, columns, name):
        return Layout(columns, {}, {"id": node.get("name", 0)} | node, uses)
    return None


def _directions() -> tuple[str, ...]:
    return listed("edges", "directions")


def _matching(columns: Sequence[Column], titles: Sequence[str]) -> list[int]:
    keys = {cells.column(title).key for title in titles} - {""}
    return [at for at, column in enumerate(columns) if column.key in keys]


def _first(free: dict[str, int], keys: Iterable[str]) -> int | None:
    return next((free[key] for key in keys if key in free), None)


def _ends(free: dict[str, int], given: Roles) -> Roles:
    found = {end: [_end(free, stem) for stem in listed("edges", end)] for end in _ENDS}
    subjects, objects = ([parts for parts in found[end] if parts] for end in _ENDS)
    # With no target to match it, "source" says where the row came from.
    if len(subjects) > 1 and not any(stem.startswith("target") for stem, _ in objects):
        subjects = [parts for parts in subjects if parts[0] != "source"]
    chosen = {e: c[0] for e, c in zip(_ENDS, (subjects, objects), strict=True) if c}
    roles = {}
    for end, (stem, parts) in chosen.items():
        if end in given:
            continue
        # A lone source_id or start_name is about something else; an end's parts come in pairs.
        shared = [key for key in parts if all(key in other for _, other in chosen.values())]
        parts = parts if stem in _PLAIN_ENDS or not shared else {k: parts[k] for k in shared}
        main = next((key for key in ("", "_id", "_label") if key in parts), None)
        if main is not None:
            roles |= {end + ("" if key == main else key): at for key, at in parts.items()}
    return roles


def _end(free: dict[str, int], stem: str) -> tuple[str, Roles] | None:
    found = {"": free.get(stem)}
    for part in ("id", "label", "kind"):
        endings = listed("edges", f"{part}_endings")
        found[f"_{part}"] = _first(free, (f"{stem}_{ending}" for ending in endings))
    parts = {key: at for key, at in found.items() if at is not None}
    return (stem, parts) if parts.keys() - {"_kind"} else None


def _predicate(
    free: dict[str, int], edge: Roles, node: Roles, columns: Sequence[Column], name: str
) -> Roles:
    if (at := _first(free, listed("edges", "predicate"))) is not None:
        return {"predicate": at}
    loose = [free[key] for key in listed("edges", "loose_predicate") if key in free]
    is_named = "id" in node and "name" in free
    if not loose or (is_named and columns[edge["object"]].key in ("value", "y", "end")):
        return {}
    if len(loose) > 1:
        titles = [columns[at].title for at in loose]
        raise InputError(
            f"{name}: the predicate could be {' or '.join(titles)}. Say which in a mapping file "
            f"(--mapping FILE): columns.predicate = {_quoted(titles[0])}"
        )
    return {"predicate": loose[0]}


def _node_roles(free: dict[str, int], columns: Sequence[Column]) -> Roles:
    roles: Roles = {}
    for role in ("id", "name", "kind"):
        left = {key: at for key, at in free.items() if at not in roles.values()}
        if (at := _first(left, listed("nodes", role))) is not None:
            roles[role] = at
    if "id" in roles and columns[roles["id"]].words == "name":  # As in name:ID.
        roles["name"] = roles["id"]
    return roles


def _holds_nodes(node: Roles, free: dict[str, int], columns: Sequence[Column], name: str) -> bool:
    if ":id" in free and ":start_id" not in free:
        return True
    if free.keys() & {"subject", "object", "predicate", "relation", "rel", "metaedge"}:
        return False
    if "id" in node and "name" in node:
        return not {"source", "target"} <= free.keys()
    is_called_nodes = cells.pattern("nodes", "tables").match(name.lower())
    return bool(is_called_nodes and node.keys() & {"id", "name"})


def roles_named(titles: Sequence[str]) -> list[str]:
    """The parts of a triple that these titles name."""
    free = {cells.column(title).key: at for at, title in enumerate(titles)}
    found = {*_ends(free, {})}
    if _first(free, listed("edges", "predicate")) is not None:
        found.add("predicate")
    return [role for role in ("subject", "predicate", "object") if role in found]


def unclear(name: str, titles: Sequence[str], mapping: Mapping) -> InputError:
    """Names the columns, and shows the lines of a mapping file that would settle them."""
    shown = [title[:40] for title in map(cells.clean, titles[:20]) if title]
    named = {
        role for role, t in mapping.columns.items() if _matching([*map(cells.column, titles)], [t])
    }
    known = {*roles_named(titles), *named, *["predicate"] * bool(mapping.predicate)}
    missing = [role for role in ("subject", "predicate", "object") if role not in known]
    absent = [mapping.columns[role] for role in missing if role in mapping.columns]
    spare = [title for title in shown if not roles_named([title])]
    lines = [
        f"columns.{role} = {_quoted(spare[at] if len(spare) >= len(missing) else 'COLUMN')}"
        for at, role in enumerate(missing)
    ]
    if "predicate" in missing:
        other = 'If every row has the same predicate, write predicate = "treats" for its line.'
    else:
        other = ""
    if len(missing) == 3:
        other += ' If there is no header, write only header = ["subject", "predicate", "object"].'
        other += ' For a table of nodes, write only columns.name = "COLUMN".'
    return InputError(
        f"{name} has no {' or '.join(missing) or 'clear subject, predicate and object'} column"
        f"{f' (the mapping names {absent[0]})' if absent else ''}. "
        f"Its columns are: {', '.join(map(_quoted, shown))}. Name them in a mapping file "
        f"(--mapping FILE), with lines such as: {' and '.join(lines)}. {other}".strip()
    )


def _quoted(title: str) -> str:
    return json.dumps(title, ensure_ascii=False)
