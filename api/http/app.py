"""Puts the routes and the middleware together."""

from importlib.metadata import version

from fastapi import FastAPI

from api.http import problems
from api.http.access import Gate
from api.http.guards import BodyLimit, Safety
from api.http.routes import history, page, review, status
from api.limits import Limits
from graphstore.database import Database


def create_app(database: Database, limits: Limits) -> FastAPI:
    app = FastAPI(title="Plaingraph", version=version("plaingraph"), docs_url=None, redoc_url=None)
    app.router.redirect_slashes = False
    problems.handle_errors(app)
    for module in (status, history, review, page):
        app.include_router(module.router)
    app.add_middleware(
        BodyLimit, limit=limits.body_bytes, uploads={"/v1/graphs": limits.upload_bytes}
    )
    app.add_middleware(Gate, database=database, requests_per_minute=limits.requests_per_minute)
    app.add_middleware(Safety)
    return app
