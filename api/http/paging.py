"""Pages of a list. A cursor says where the last page ended, so new items shift nothing."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel, Field
from pydantic_core import from_json

from simplifier.errors import InputError

T = TypeVar("T")
Position = Sequence[str | int]


class Page(BaseModel, Generic[T]):
    items: list[T]
    next: str | None = Field(description="The `cursor` of the next page, or null at the end.")


@dataclass(frozen=True, slots=True)
class Window:
    limit: int
    cursor: str | None

    @property
    def wanted(self) -> int:
        """How many rows to fetch. The one past the limit tells that there is a next page."""
        return self.limit + 1

    def after(self, *types: type[str] | type[int]) -> list[Any] | None:
        """The position of the last item that was sent, or None on the first page."""
        if not self.cursor:
            return None
        try:
            values = from_json(urlsafe_b64decode(self.cursor + "=="))
        except ValueError:
            values = None
        if (
            not isinstance(values, list)
            or tuple(map(type, values)) != types
            or not all(0 <= value < 2**62 for value in values if isinstance(value, int))
        ):
            raise InputError("The cursor is not one that this list gave.")
        return values

    def page(self, rows: Sequence[T], position: Callable[[T], Position]) -> dict[str, Any]:
        """`rows` are the first `wanted` that come after the cursor."""
        items = list(rows[: self.limit])
        more = len(rows) > self.limit
        return {"items": items, "next": _cursor(position(items[-1])) if more else None}

    def slice(self, whole: Sequence[T]) -> dict[str, Any]:
        """A page of a list that is in memory, and grows only at its end."""
        (start,) = self.after(int) or (0,)
        return self.page(whole[start : start + self.wanted], lambda _: [start + self.limit])


def _cursor(position: Position) -> str:
    written = json.dumps(list(position), ensure_ascii=False)
    return urlsafe_b64encode(written.encode()).decode().rstrip("=")


async def _window(
    limit: Annotated[int, Query(ge=1, le=1000, description="The most items on a page.")] = 200,
    cursor: Annotated[
        str | None, Query(max_length=4000, description="The `next` of the page before.")
    ] = None,
) -> Window:
    return Window(limit, cursor)


Paging = Annotated[Window, Depends(_window)]
