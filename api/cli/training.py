"""The commands that fine-tune a model."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.options import Json, Workspace
from api.cli.output import print_json, printable, table
from graphstore import Store
from simplifier.errors import InputError, ModelError

if TYPE_CHECKING:
    from collections.abc import Callable

    from simplifier.training.runs import Report

Out = Annotated[
    Path,
    typer.Option(
        help="A new folder for the adapter. A run that was stopped goes on from its own.",
        show_default=False,
    ),
]
Base = Annotated[str, typer.Option(help="A sequence-to-sequence model's hub name or folder.")]
Epochs = Annotated[int, typer.Option(help="Passes over the data.")]
LearningRate = Annotated[float, typer.Option(help="The highest rate, reached after a warm-up.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same run.")]


def add_commands(app: typer.Typer) -> None:
    group = typer.Typer(help="Fine-tune a narrator or a realiser.", no_args_is_help=True)
    group.command()(narrator)
    group.command()(realiser)
    app.add_typer(group, name="train")


def narrator(
    out: Out,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            help="JSON Lines with triples, and a text or references.", show_default=False
        ),
    ] = None,
    approved: Annotated[
        bool, typer.Option("--approved", help="Learn from approved texts that are not stale.")
    ] = False,
    graph: Annotated[
        str | None, typer.Option(help="Only the approved texts of this graph.")
    ] = None,
    profile: Annotated[
        str, typer.Option(help="The profile whose groups and checks to train for.")
    ] = "general",
    base: Base = "google/flan-t5-base",
    epochs: Epochs = 3,
    learning_rate: LearningRate = 1e-3,
    seed: Seed = 0,
    workspace: Workspace = "default",
    as_json: Json = False,
) -> None:
    """Teach a narrator your own wording. Use the result with `simplify --narrator FOLDER`.

    The adapter can memorise its training text, and erasing a graph does not reach it.
    """
    from api import teaching
    from simplifier.training.runs import Settings, require_size

    if not (files or approved):
        raise InputError("Name files of facts and their texts, or give --approved.")
    if graph is not None and not approved:
        raise InputError("--graph chooses among approved texts, so it needs --approved.")
    settings = Settings(base, epochs, learning_rate, seed)
    examples = [example for path in files or () for example in teaching.read_examples(path)]
    origins = [printable(path.name) for path in files or ()]
    if approved:
        with Store(workspace) as store:
            found = teaching.approved_examples(store, graph)
        if not found:
            raise InputError("No approved text of a graph is current: see `plaingraph approvals`.")
        examples += found
        origins.append(f"{len(found):,} approved texts of the workspace {workspace}")
    require_size(len(examples), "examples")

    def train() -> "Report":
        from simplifier.training.narrator import train_narrator

        data = f"Facts and their texts, from {', '.join(origins)}."
        return train_narrator(examples, out, settings, data=data, profile=profile)

    _run(train, out, as_json)


def realiser(
    out: Out,
    files: Annotated[
        list[Path],
        typer.Argument(help="Plain sentences, in files that `split` reads.", show_default=False),
    ],
    masks: Annotated[bool, typer.Option(help="Hide each name from the model.")] = True,
    base: Base = "google/flan-t5-small",
    epochs: Epochs = 3,
    learning_rate: LearningRate = 2e-3,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Teach a model to word AMR graphs. Use the result with `split --realiser FOLDER`.

    The adapter can memorise its training text.
    """
    from api import teaching
    from simplifier.training.runs import Settings

    settings = Settings(base, epochs, learning_rate, seed)
    sentences = [sentence for path in files for sentence in teaching.read_sentences(path)]

    def train() -> "Report":
        from simplifier.training.realiser import train_realiser

        data = f"Sentences from {', '.join(printable(path.name) for path in files)}."
        return train_realiser(sentences, out, settings, data=data, masks=masks)

    _run(train, out, as_json)


def _run(train: "Callable[[], Report]", out: Path, as_json: bool) -> None:
    try:
        report = train()
    except KeyboardInterrupt:
        raise ModelError("Stopped. The same command goes on from the last checkpoint.") from None
    if as_json:
        print_json({"folder": str(out), **asdict(report)})
        return
    for name, count in report.counts.items():
        print(f"{name}: {count:,}")
    table(["held out", "before", "after"], [(name, *f) for name, f in report.figures.items()])
    print(printable(f"The adapter and its model card are in {out}."))
