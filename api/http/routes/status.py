"""The routes that say how the service is, and who is calling."""

from fastapi import APIRouter

from api.http.access import Reader

router = APIRouter()


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/v1/me")
async def me(caller: Reader) -> dict[str, str]:
    return {"workspace": caller.workspace, "key": caller.key, "access": caller.access}
