"""Options that several commands share."""

from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines, one object for each result.")]
Workspace = Annotated[
    str, typer.Option(envvar="PLAINGRAPH_WORKSPACE", help="Keeps one team's data from another's.")
]
RunId = Annotated[str, typer.Argument(metavar="RUN", help="A run's id.")]
