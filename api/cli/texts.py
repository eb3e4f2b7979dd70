"""The commands that make and check text."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from api.cli.options import Json, Workspace
from api.cli.output import heading, paragraph, print_json, print_result
from graphstore import Store
from graphstore.readers import Input, read_topics
from graphstore.readers.source import lines
from simplifier.checking.problems import Verdict
from simplifier.errors import InputError
from simplifier.profiles.profile import load_profile, profile_file
from simplifier.progress import progress

_CHECK_BATCH = 32


def simplify(
    files: Annotated[
        list[Path] | None, typer.Argument(help="CSV, TSV or JSON Lines files.", show_default=False)
    ] = None,
    graph: Annotated[str | None, typer.Option(help="An imported graph, in place of files.")] = None,
    about: Annotated[
        str | None, typer.Option(help="Only the facts about this id or label.")
    ] = None,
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
    ppdb: Annotated[
        Path | None, typer.Option(help="A Simple PPDB file, for the paper profile.")
    ] = None,
    workspace: Workspace = "default",
    as_json: Json = False,
) -> None:
    """Write a graph as short, plain text, and list what was left out."""
    if bool(files) == (graph is not None):
        raise InputError("Name either files or --graph NAME.")
    if narrator_url and not narrator:
        raise InputError("With --narrator-url, name the server's model with --narrator.")
    # Faults in the input are reported before the database starts and the libraries load.
    load_profile(profile)
    for path in files or []:
        read_topics(path, limited=about is None)
    with Store(workspace) as store:
        topics = store.topics(graph, about) if graph is not None else None

        from simplifier import EndpointNarrator, Simplifier

        simplifier = Simplifier(
            profile,
            search=search,
            seed=seed,
            keep_all=keep_all,
            protect=protect or (),
            max_words=max_words,
            narrator=EndpointNarrator(narrator_url, narrator or "") if narrator_url else narrator,
            ppdb=ppdb,
        )
        for result in simplifier.stream(topics or store.load(*files or [], about=about), store):
            print_result(result, as_json)


def check(
    file: Annotated[
        Path | None,
        typer.Argument(help='JSON Lines with "triples" and "text", or a graph for --text.'),
    ] = None,
    text: Annotated[str | None, typer.Option(help="The text to check against the graph.")] = None,
    text_file: Annotated[Path | None, typer.Option(help="A file that holds the text.")] = None,
    graph: Annotated[
        str | None, typer.Option(help="An imported graph, in place of a file.")
    ] = None,
    about: Annotated[str | None, typer.Option(help="With --graph: the facts about this.")] = None,
    workspace: Workspace = "default",
    as_json: Json = False,
) -> None:
    """Check that a text says what a graph says: all of it, and nothing more. Exits 1 if not."""
    if (file is None) == (graph is None) or (about is not None and graph is None):
        raise InputError("Name either a file, or --graph NAME with or without --about.")
    if text_file is not None:
        if text is not None:
            raise InputError("Give either --text or --text-file.")
        text = "".join(lines(text_file))
    if file is not None:
        inputs = read_topics(file)
    else:
        with Store(workspace) as store:
            inputs = [
                Input(t.facts, t.id, place=str(graph)) for t in store.topics(str(graph), about)
            ]
    texts = [_text_of(item, text) for item in inputs]

    from simplifier.checking.checker import Checker

    checker, faithful = Checker(), True
    with progress("Checking", len(inputs)) as advance:
        for start in range(0, len(inputs), _CHECK_BATCH):
            batch = list(zip(inputs, texts, strict=True))[start : start + _CHECK_BATCH]
            verdicts = checker.check_all((item.facts, said) for item, said in batch)
            for (item, _), verdict in zip(batch, verdicts, strict=True):
                _print_verdict(item, verdict, as_json)
                faithful = faithful and verdict.faithful
            advance(len(batch))
    raise typer.Exit(0 if faithful else 1)


def _text_of(item: Input, given: str | None) -> str:
    from simplifier.checking.checker import validate_text

    text = item.text if given is None else given
    if not isinstance(text, str):
        raise InputError(f'{item.place} has no text to check. Add a "text" key, or use --text.')
    try:
        return validate_text(text)
    except InputError as error:
        raise InputError(f"{item.place}: {error}") from error


def _print_verdict(item: Input, verdict: Verdict, as_json: bool) -> None:
    if as_json:
        print_json(({} if item.id is None else {"id": item.id}) | verdict.to_json())
        return
    name = item.place if item.id is None else item.id
    heading(f"{name}: {'faithful' if verdict.faithful else 'not faithful'}")
    for problem in verdict.problems:
        paragraph(f"{problem.kind}: {problem.message}", "- ")
        if problem.span:
            start, end = problem.span
            paragraph(f"characters {start} to {end}: {verdict.text[start:end]}", "  ")
        if problem.fact:
            paragraph(f"fact: {problem.fact}  [{problem.fact.place}]", "  ")


def profile(
    name: Annotated[str, typer.Argument(help="general, health, legal or paper.")],
) -> None:
    """Print a profile's file, to copy and change."""
    print("".join(lines(profile_file(name))), end="")
