"""The commands that make text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from api.cli.formats import ResultFormat, print_results
from api.cli.options import (
    About,
    Cluster,
    Files,
    Graph,
    Json,
    MappingFile,
    Workspace,
    require_one_source,
)
from api.generator.choice import narrator_for
from api.work.orders import Options
from graphstore import Selection, Store
from graphstore.readers.source import lines
from graphstore.sources import read_sources
from simplifier.errors import InputError
from simplifier.facts import Topic
from simplifier.profiles.profile import load_profile, profile_file
from simplifier.records import Result

if TYPE_CHECKING:
    from simplifier import Simplifier

_PER_ENTITY = (
    "Writing a text for each entity; --about picks one. "
    "If you stop, the same command carries on from there."
)


def simplify(
    files: Files = None,
    graph: Graph = None,
    about: About = None,
    mapping: MappingFile = None,
    profile: Annotated[
        str, typer.Option(help="general, health, legal, paper, or a profile's file.")
    ] = "general",
    keep_all: Annotated[bool, typer.Option("--keep-all", help="Narrate every fact.")] = False,
    protect: Annotated[
        list[str] | None, typer.Option(help="A predicate, entity or fact id to keep. Repeatable.")
    ] = None,
    max_words: Annotated[
        int | None, typer.Option(min=1, help="A length budget. It drops no protected fact.")
    ] = None,
    search: Annotated[
        Literal["sa", "prev", "zero-best", "zero-last"] | None,
        typer.Option(help="Which steps to accept. The profile has a default."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same run.")] = 0,
    narrator: Annotated[
        str | None,
        typer.Option(envvar="PLAINGRAPH_NARRATOR", help="A model's hub name or folder."),
    ] = None,
    narrator_url: Annotated[
        str | None,
        typer.Option(
            envvar="PLAINGRAPH_NARRATOR_URL",
            help="Send the facts to this OpenAI-compatible server. --narrator names its model.",
        ),
    ] = None,
    generator: Annotated[
        str | None,
        typer.Option(
            envvar="PLAINGRAPH_GENERATOR_URL",
            help="Narrate through this `serve-generator`. Needs PLAINGRAPH_GENERATOR_TOKEN.",
        ),
    ] = None,
    ppdb: Annotated[
        Path | None, typer.Option(help="A Simple PPDB file, for the paper profile.")
    ] = None,
    cluster: Cluster = None,
    workspace: Workspace = "default",
    format: Annotated[
        ResultFormat | None, typer.Option(help="How to print the results.", show_default="text")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write a graph as short, plain text, and list what was left out.

    A small graph or a record gives one text, and a large graph one for each entity.
    """
    require_one_source(files, graph, mapping)
    if as_json and format not in (None, "json"):
        raise InputError("Give either --json or --format.")
    served = narrator_for(narrator, narrator_url, generator) if narrator_url or generator else None
    # Faults in the input are reported before the database starts and the libraries load.
    load_profile(profile)
    sources = read_sources(files or [], mapping, limited=about is None)
    options = Options(profile, keep_all, tuple(protect or ()), max_words, search, seed)
    with ExitStack() as stack:
        if cluster:
            from api.cluster import batches
            from api.work.models import Models

            models = Models(narrator, narrator_url, generator)
            batch = stack.enter_context(batches.on(cluster, workspace, options, models, ppdb=ppdb))
            store = batch.store
        else:
            store = stack.enter_context(Store(workspace))
        selections = (
            store.select_from(sources, about) if graph is None else [store.select(graph, about)]
        )
        if any(selection.is_per_entity for selection in selections):
            typer.echo(_PER_ENTITY, err=True)
        if cluster:
            results = batch.simplify(selections, about, is_stored=graph is not None)
        else:
            work = _topics(selections, profile, keep_all, protect or ())

            from simplifier import Simplifier

            simplifier = Simplifier(
                profile,
                search=search,
                seed=seed,
                keep_all=keep_all,
                protect=protect or (),
                max_words=max_words,
                narrator=served or narrator,
                ppdb=ppdb,
            )
            results = _results(work, simplifier, store, is_stored=graph is not None)
        print_results(_counted(results), "json" if as_json else format or "text")


def _topics(
    selections: list[Selection], profile: str, keep_all: bool, protect: Sequence[str]
) -> list[list[Topic] | Iterator[Topic]]:
    """The topics of a graph with a text for each entity stay unread. The others share batches."""
    work: list[list[Topic] | Iterator[Topic]] = []
    for per_entity, alike in groupby(selections, key=lambda selection: selection.is_per_entity):
        streams = [each.topics(profile, keep_all=keep_all, protect=protect) for each in alike]
        work += streams if per_entity else [[topic for stream in streams for topic in stream]]
    return work


def _results(
    work: list[list[Topic] | Iterator[Topic]],
    simplifier: "Simplifier",
    store: Store,
    *,
    is_stored: bool,
) -> Iterator[tuple[Result, bool]]:
    """Each result, with whether a model made it now."""
    new: set[str] = set()

    def stream(topics: Iterable[Topic]) -> Iterator[Result]:
        for result in simplifier.stream(topics, store):
            new.add(result.run)
            yield result

    for topics in work:
        if not isinstance(topics, list):
            results = store.resume(topics, simplifier.signature, stream)
        elif is_stored:
            results = store.carry_over(topics, simplifier.signature, stream)
        else:
            results = stream(topics)
        for result in results:
            yield result, result.run in new
            new.discard(result.run)


def _counted(results: Iterable[tuple[Result, bool]]) -> Iterator[Result]:
    total = reused = 0
    for result, is_new in results:
        total, reused = total + 1, reused + (not is_new)
        yield result
    if reused:
        message = f"Reused {reused:,} of {total:,} texts, whose facts and settings had not changed."
        typer.echo(message, err=True)


def profile(
    name: Annotated[str, typer.Argument(help="general, health, legal or paper.")],
) -> None:
    """Print a profile's file, to copy and change."""
    print("".join(lines(profile_file(name))), end="")
