"""JSON over HTTP, with retries. It follows no redirect and uses no proxy."""

import json
import os
import random
import ssl
import time
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from http.client import HTTPException
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from triggerd.connections import Address, Connections, Request
from triggerd.errors import Refused, Unavailable, error_for

MAX_BODY_BYTES = 16 << 20
LONG_POLL_SECONDS = 30.0
"""Below the idle limit of common proxies."""


class Transport:
    """Repeats a call while the daemon is unavailable, so each must be safe to repeat."""

    def __init__(
        self,
        connections: Callable[[Address], Connections],
        url: str | None,
        token: str | None,
        via: str | None,
        namespace: str | None,
        timeout: float,
        retry_for: float,
    ) -> None:
        if url is None:
            url = os.environ.get("TRIGGERD_URL") or "http://127.0.0.1:8790"
        if token is None:
            token = os.environ.get("TRIGGERD_TOKEN", "")
        self._url = urlsplit(url.strip())
        if self._url.scheme not in ("http", "https") or not self._url.hostname:
            raise ValueError("triggerd's url must look like http://HOST:PORT or https://HOST")
        if self._url.username is not None:
            raise ValueError("triggerd's url must hold no user or password; use the token")
        self._headers = {
            "Host": self._url.netloc.encode("idna").decode(),
            "Authorization": f"Bearer {_header_value('token', token)}",
            "Content-Type": "application/json",
            "Accept-Encoding": "identity",
        }
        if via:
            self._headers["Triggerd-Via"] = _header_value("via", via)
        if namespace:
            self._headers["Triggerd-Namespace"] = _header_value("namespace", namespace)
        tls = ssl.create_default_context() if self._url.scheme == "https" else None
        port = self._url.port or (443 if tls else 80)
        self.connections = connections(Address(self._url.hostname, port, tls, timeout))
        self._timeout = timeout
        self._retry_for = retry_for

    async def get(self, path: str, wait: float = 0, /, **parameters: object) -> Any:
        """Returns the answer's JSON. The daemon may hold it back for `wait` seconds."""
        target = with_query(path, parameters | {"wait": duration(wait)})
        return await self._call("GET", target, held_for=wait)

    async def post(self, path: str, body: object, *, once: bool = False) -> Any:
        """`once` turns retries off, for a call that the daemon would refuse the second time."""
        return await self._call("POST", path, body, once=once)

    async def _call(
        self, method: str, path: str, body: Any = None, *, held_for: float = 0, once: bool = False
    ) -> Any:
        data = None if body is None else _encode(body)
        target = self._url.path.rstrip("/") + path
        request = Request(method, target, self._headers, data, self._timeout + held_for)
        give_up_at, pause = None, 0.1
        while True:
            try:
                return self._decode(*await self._exchange(request))
            except Unavailable:
                give_up_at = give_up_at or time.monotonic() + self._retry_for
                if once or time.monotonic() + pause > give_up_at:
                    raise
                await self.connections.sleep(random.uniform(pause / 2, pause))
                pause = min(2 * pause, 5)

    async def _exchange(self, request: Request) -> tuple[int, bytes]:
        try:
            return await self.connections.exchange(request)
        except (OSError, HTTPException) as error:
            raise Unavailable(f"cannot reach triggerd at {self._url.netloc}: {error}") from error

    def _decode(self, status: int, data: bytes) -> Any:
        try:
            answer = json.loads(data)
        except ValueError:
            answer = None
        if isinstance(answer, dict):
            if status < 300:
                return answer
            if "detail" in answer:
                raise error_for(status, answer["detail"], answer.get("field"))
        # A proxy's page, whatever its status, says nothing of what the daemon would answer.
        raise Unavailable(f"{self._url.netloc} did not answer as triggerd does (HTTP {status})")


def path(*segments: str) -> str:
    return "/v1/" + "/".join(quote(segment, safe="") for segment in segments)


def with_query(path: str, parameters: Mapping[str, object]) -> str:
    """Leaves out what is None, and repeats the name of a list for each item."""
    given = {name: value for name, value in parameters.items() if value is not None}
    query = urlencode(given, doseq=True)
    return f"{path}?{query}" if query else path


def duration(seconds: float | None) -> str | None:
    return f"{seconds:.3f}" if seconds else None


def _header_value(name: str, text: str) -> str:
    """The error does not quote the text, which may be a secret."""
    text = text.strip()
    if not (text and text.isascii() and text.isprintable()):
        raise ValueError(f"triggerd's {name} must be set, and be one line of ASCII text")
    return text


def _encode(body: Any) -> bytes:
    data = json.dumps(body, default=_plain, allow_nan=False, separators=(",", ":")).encode()
    if len(data) > MAX_BODY_BYTES:
        raise Refused(413, "the request is over 16 MiB; send fewer or smaller triggers")
    return data


def _plain(value: object) -> object:
    match value:
        case timedelta():
            return value.total_seconds()
        case datetime():
            return value.isoformat()
        case set() | frozenset():
            return sorted(value)
        case Mapping():
            return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")
