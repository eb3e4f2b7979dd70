"""The commands that read history. None of them loads a model."""

from dataclasses import asdict
from itertools import groupby
from textwrap import shorten
from typing import Annotated

import typer

from api.cli.options import Json, RunId, Workspace
from api.cli.output import heading, paragraph, print_json, print_result, scores_line, table
from api.cli.splits import print_difference, print_split, print_trace
from graphstore import RunFilter, Store
from graphstore.runs import Kind, Role, ScoreName
from simplifier.facts import Fact
from simplifier.records import Step

SnapshotId = Annotated[str, typer.Argument(help="A snapshot's id, or a run's for its result.")]


def runs(
    graph: Annotated[str | None, typer.Option(help="Only the runs of this graph.")] = None,
    kind: Annotated[Kind | None, typer.Option(help="Only the runs of this command.")] = None,
    profile: Annotated[str | None, typer.Option(help="Only the runs of this profile.")] = None,
    since: Annotated[str | None, typer.Option(help="From this ISO date or time, in UTC.")] = None,
    until: Annotated[str | None, typer.Option(help="Up to and including this one.")] = None,
    min_score: Annotated[float | None, typer.Option(help="From 0 to 1.")] = None,
    max_score: Annotated[float | None, typer.Option(help="From 0 to 1.")] = None,
    score: Annotated[ScoreName, typer.Option(help="Which score those bounds are on.")] = "total",
    entity: Annotated[
        str | None, typer.Option(help="Runs that used or omitted a fact about this id or label.")
    ] = None,
    fact: Annotated[
        str | None, typer.Option(help="Runs that used or omitted this fact id.")
    ] = None,
    role: Annotated[Role | None, typer.Option(help="Only one of those two.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="How many to list.")] = 20,
    workspace: Workspace = "default",
    as_json: Json = False,
) -> None:
    """List runs, newest first."""
    where = RunFilter(kind, profile, since, until, score, min_score, max_score, entity, fact, role)
    with Store(workspace) as store:
        found = store.runs(graph, limit + 1, where)
    if as_json:
        for info in found[:limit]:
            print_json(info.to_json())
    elif found:
        rows = [
            (r.run, r.started[:19], r.graph, r.profile, shorten(r.text or "(unfinished)", 70))
            for r in found
        ]
        table(["run", "started (UTC)", "graph", "profile", "text begins"], rows[:limit])
    elif graph is not None or where != RunFilter():
        print("No run matches.")
    else:
        print("No runs yet. `plaingraph simplify` or `plaingraph split` makes one.")
    if len(found) > limit:
        typer.echo(f"These are the newest {limit}. --limit shows more.", err=True)


def show(run: RunId, workspace: Workspace = "default", as_json: Json = False) -> None:
    """Print a run's result again."""
    with Store(workspace) as store:
        if run in store.splits:
            print_split(store.splits.result(run), as_json)
        else:
            print_result(store.result(run), as_json)


def history(run: RunId, workspace: Workspace = "default", as_json: Json = False) -> None:
    """Show each step of a run: what was tried, and why it was accepted or rejected."""
    with Store(workspace) as store:
        steps = store.history(run)
    if as_json:
        for step in steps:
            print_json(step.to_json())
        return
    for accepted, group in groupby(steps, key=lambda step: step.accepted):
        (_print_accepted if accepted else _print_rejected)(list(group))


def _print_accepted(steps: list[Step]) -> None:
    for step in steps:
        heading(f"Step {step.step}, {step.operation}: {step.summary}")
        if step.key:
            paragraph(f"a review of {step.parent}, by {step.key} at {step.time}")
        paragraph(" ".join((step.text or "").split()))
        paragraph(f"snapshot {step.snapshot}; {scores_line(step.scores) if step.scores else ''}")


def _print_rejected(steps: list[Step]) -> None:
    """A search often tries one proposal many times in a row. Each is listed once."""
    tries: dict[str, list[str]] = {}
    for step in steps:
        what = step.summary or step.operation
        if step.operation == "split" and step.text:
            what += f' as "{step.text}"'
        tries.setdefault(f"{what}: {step.reason}", []).append(str(step.step))
    heading("Rejected")
    for what, numbers in tries.items():
        paragraph(f"{what} (step{'s' * (len(numbers) > 1)} {', '.join(numbers)})", "- ")


def diff(
    before: SnapshotId, after: SnapshotId, workspace: Workspace = "default", as_json: Json = False
) -> None:
    """Compare the facts or sentences, text and scores of two snapshots."""
    with Store(workspace) as store:
        if before in store.splits:
            print_difference(store.splits.diff(before, after), as_json)
            return
        found = store.diff(before, after)
    sides = {"before": found.before, "after": found.after}
    if as_json:
        print_json(
            {
                **{
                    k: {"snapshot": s.id, "text": s.text, "scores": asdict(s.scores)}
                    for k, s in sides.items()
                },
                "removed": [fact.to_json() for fact in found.removed],
                "added": [fact.to_json() for fact in found.added],
            }
        )
        return
    for name, side in sides.items():
        heading(f"{name.title()}: {side.id}")
        paragraph(side.text)
        paragraph(scores_line(side.scores))
    heading("Facts" if found.removed or found.added else "The facts are the same.")
    for bullet, facts in (("- ", found.removed), ("+ ", found.added)):
        for fact in facts:
            paragraph(_with_explanations(fact), bullet)


def why(
    snapshot: SnapshotId,
    sentence: Annotated[int | None, typer.Argument(help="From 1. All, if not given.")] = None,
    workspace: Workspace = "default",
    as_json: Json = False,
) -> None:
    """Trace sentences back to their source facts and rows, or their source sentence and graph."""
    with Store(workspace) as store:
        if snapshot in store.splits:
            for split_trace in store.splits.why(snapshot, sentence):
                print_trace(split_trace, as_json)
            return
        traces = store.why(snapshot, sentence)
    for trace in traces:
        if as_json:
            derived = [{"operation": name, **fact.to_json()} for name, fact in trace.derived]
            print_json({"sentence": trace.number, **trace.sentence.to_json(), "derived": derived})
            continue
        heading(f"{trace.number}. {trace.sentence.text}  [{trace.sentence.origin}]")
        for fact in trace.sentence.facts:
            paragraph(f"{fact}  [{fact.place}]", "from ")
        for name, fact in trace.derived:
            paragraph(f"{name}: {_with_explanations(fact)}", "via  ")


def _with_explanations(fact: Fact) -> str:
    return str(fact) + "".join(f'  ("{term}" means {plain})' for term, plain in fact.explanations)
