"""The routes by which a reviewer changes a text, approves it, and learns when it goes stale."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from api.http import problems
from api.http.access import Reader, Writer
from api.http.paging import Page, Paging
from api.http.routes.history import KnownGraph, SnapshotId
from api.http.routes.history_views import snapshot_view
from api.http.routes.review_schemas import Approval, Review, SimplifySnapshot
from api.http.service import Service
from graphstore.reviews import approvals
from simplifier.review import Action

router = APIRouter(prefix="/v1", tags=["Review"])


@router.post(
    "/snapshots/{snapshot}/reviews",
    summary="Pin, delete, restore or reword a fact",
    status_code=201,
    response_model=SimplifySnapshot,
    response_model_exclude_unset=True,
    responses=problems.documented(409),
)
def review_snapshot(caller: Writer, service: Service, snapshot: SnapshotId, body: Review) -> Any:
    """Makes a child of the snapshot, narrated, checked and scored as its run was.

    The snapshot and the run's result stay as they are. A deletion that would break a rule answers
    409, and new words that change the meaning answer 422 with the checker's reason.
    """
    # An unknown snapshot is answered here, without waiting for the models.
    parent = caller.store.snapshot(snapshot).id
    action = Action(body.action, body.fact, body.subject, body.predicate, body.object)
    child = service.worker.review(caller.workspace, parent, action, caller.key)
    caller.touched(child)
    return snapshot_view(caller.database, child)


@router.post(
    "/snapshots/{snapshot}/approvals",
    summary="Approve a snapshot",
    status_code=201,
    response_model=Approval,
    responses=problems.documented(409),
)
def approve_snapshot(caller: Writer, snapshot: SnapshotId) -> Any:
    """Records the key and the time. A key that approves it again gets its first approval back."""
    approval = approvals.approve(caller.database, snapshot, caller.key)
    caller.touched(approval.snapshot)
    return approval.to_json()


@router.get(
    "/approvals",
    summary="List approved texts",
    response_model=Page[Approval],
    responses=problems.documented(404),
)
def list_approvals(
    caller: Reader,
    graph: KnownGraph,
    paging: Paging,
    stale: Annotated[bool | None, Query(description="Only the stale, or only the rest.")] = None,
) -> Any:
    """The newest first. A text is stale if the graph's latest version adds, removes or alters a
    fact of its topic, and `changes` then says which.
    """
    (after,) = paging.after(str) or (None,)
    found = approvals.find(caller.database, graph, stale, paging.wanted, after)
    page = paging.page(found, lambda approval: [approval.position])
    caller.touched(*(approval.snapshot for approval in page["items"]))
    return page | {"items": [approval.to_json() for approval in page["items"]]}
