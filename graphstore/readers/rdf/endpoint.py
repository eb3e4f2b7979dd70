"""Asks a SPARQL endpoint SELECT queries over HTTP."""

import os
import time
from typing import Self

import httpx
from pyoxigraph import (
    BlankNode,
    Literal,
    NamedNode,
    QueryResultsFormat,
    QuerySolutions,
    Triple,
    parse_query_results,
)
from tenacity import retry, retry_if_exception, stop_after_attempt, wait_exponential

from graphstore.readers.rdf.nesting import check_nesting
from graphstore.readers.rdf.parsing import one_line
from graphstore.readers.source import MAX_DOCUMENT_BYTES
from simplifier.errors import DownloadError, InputError

Value = NamedNode | BlankNode | Literal | Triple
Row = tuple[Value | None, ...]


class _BusyError(DownloadError):
    """The endpoint may answer if it is asked again."""


class Endpoint:
    """`name` is the address without any password or key, and is all that messages show of it."""

    def __init__(self, address: str, token_variable: str, timeout: float) -> None:
        try:
            self._url = httpx.URL(address)
        except httpx.InvalidURL:
            self._url = httpx.URL()
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise InputError("A SPARQL endpoint's address must start with http:// or https://.")
        self.name = str(self._url.copy_with(userinfo=b"", query=None, fragment=None))
        self._timeout, self._variable = timeout, token_variable
        self._token = os.environ.get(token_variable, "").strip()
        if not (self._token.isascii() and self._token.isprintable()):
            raise InputError(f"{token_variable} holds characters that a token cannot have.")
        headers = {"Accept": "application/sparql-results+json", "User-Agent": "plaingraph"}
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        self._client = httpx.Client(headers=headers, timeout=timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def select(self, query: str, variables: list[str]) -> list[Row]:
        text = self._post(query).decode(errors="replace")
        check_nesting(text, f"The answer of {self.name},")
        try:
            results = parse_query_results(text, QueryResultsFormat.JSON)
            if isinstance(results, QuerySolutions):
                return [tuple(row[name] for name in variables) for row in results]
            cause = "it holds no rows"
        except (SyntaxError, MemoryError) as error:
            cause = self._safe(str(error))
        raise InputError(f"{self.name} did not answer with whole SPARQL results in JSON: {cause}.")

    @retry(
        retry=retry_if_exception(lambda error: isinstance(error, _BusyError)),
        stop=stop_after_attempt(4),
        wait=wait_exponential(multiplier=0.5),
        reraise=True,
    )
    def _post(self, query: str) -> bytes:
        deadline, body = time.monotonic() + self._timeout, bytearray()
        try:
            with self._client.stream("POST", self._url, data={"query": query}) as response:
                for block in response.iter_bytes():
                    body += block
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("")
                    if len(body) > MAX_DOCUMENT_BYTES:
                        raise InputError(
                            f"An answer of {self.name} is larger than {MAX_DOCUMENT_BYTES:,} "
                            "bytes. Narrow the query."
                        )
        except httpx.TimeoutException:
            raise DownloadError(
                f"{self.name} did not answer within {self._timeout:g} seconds. "
                "Narrow the query, or allow more time."
            ) from None
        except httpx.HTTPError as error:
            raise DownloadError(f"Cannot reach {self.name}: {self._safe(str(error))}.") from None
        if response.status_code != httpx.codes.OK:
            raise self._refusal(response.status_code, body.decode(errors="replace"))
        return bytes(body)

    def _refusal(self, status: int, body: str) -> Exception:
        opening = f"{self.name} answered {status}"
        if status in (401, 403):
            return InputError(
                f"{opening}: access is refused. Put a valid token in {self._variable}."
            )
        if 300 <= status < 400:
            return InputError(
                f"{opening}, a redirect, which is not followed. Give its new address."
            )
        message = f"{opening}: {self._safe(body) or 'no reason was given'}."
        if status in (429, 502, 503):
            return _BusyError(message)
        return InputError(message) if 400 <= status < 500 else DownloadError(message)

    def _safe(self, message: str) -> str:
        return one_line(message.replace(self._token, "…") if self._token else message)
