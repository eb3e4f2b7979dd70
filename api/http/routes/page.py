"""Serves the page. Its files hold no data, so they need no key."""

from pathlib import Path

from fastapi import APIRouter, HTTPException, Response

_FOLDER = Path(__file__).parents[2] / "page"

# Browsers refuse a module of the wrong type, and the system's table of types varies.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_ASSETS = {path.name: path for path in _FOLDER.iterdir() if path.suffix in _TYPES}

# With no trusted types allowed, the browser itself refuses to read a string as markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}

router = APIRouter(include_in_schema=False)


@router.get("/")
def page() -> Response:
    return Response((_FOLDER / "index.html").read_bytes(), media_type="text/html", headers=_HEADERS)


@router.get("/page/{name}")
def asset(name: str) -> Response:
    if name not in _ASSETS:
        raise HTTPException(404, "The page has no such file.")
    path = _ASSETS[name]
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix], headers=_HEADERS)
