"""The routes that say how the service is. They need no key, and touch no database."""

from fastapi import APIRouter, HTTPException, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from api.http import problems
from api.http.answers import Status
from api.http.service import Service

router = APIRouter(tags=["Status"])


@router.get("/healthz", summary="Is the server alive?")
async def health() -> Status:
    """Answers whatever the state of the database and the models."""
    return Status()


@router.get("/readyz", summary="Can it do work?", responses=problems.documented(503))
async def readiness(service: Service) -> Status:
    """Whether the database answered when it was last asked, and the worker has its models."""
    if not service.has_database:
        raise HTTPException(503, "The database is not available.")
    if not service.worker.is_ready:
        raise HTTPException(503, "The worker is loading its models. Jobs are accepted meanwhile.")
    return Status()


@router.get(
    "/metrics",
    summary="Prometheus metrics",
    response_class=Response,
    responses={200: {"content": {"text/plain": {"example": "plaingraph_jobs_waiting 2.0\n"}}}},
)
async def metrics(service: Service) -> Response:
    """Counts and times by route, the length of the queue, and memory. They name no workspace."""
    return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_LATEST)
