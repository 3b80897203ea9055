"""Kept-alive HTTP connections. This is all that differs between `Client` and `AsyncClient`."""

import asyncio
import io
import ssl
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Mapping
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException, HTTPSConnection, parse_headers
from typing import Protocol, TypeVar

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    tls: ssl.SSLContext | None
    connect_timeout: float


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    target: str
    headers: Mapping[str, str] = field(repr=False)
    body: bytes | None = field(repr=False)
    timeout: float


class _Connection(Protocol):
    async def exchange(self, request: Request) -> tuple[int, bytes]:
        """Connects first if it is not connected."""

    def close(self) -> None: ...


class Connections(ABC):
    """Sends each request on an idle connection, or else on a new one."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._idle: deque[_Connection] = deque()

    @abstractmethod
    def _new(self) -> _Connection: ...

    @abstractmethod
    async def sleep(self, seconds: float) -> None: ...

    async def exchange(self, request: Request) -> tuple[int, bytes]:
        """Returns the status and the body, or raises `OSError` or `HTTPException`."""
        while idle := self._take_idle():
            try:
                return await self._exchange_on(idle, request)
            except TimeoutError:
                raise
            except (OSError, HTTPException):
                continue  # It was closed while it lay idle.
        return await self._exchange_on(self._new(), request)

    def close(self) -> None:
        while connection := self._take_idle():
            connection.close()

    async def _exchange_on(self, connection: _Connection, request: Request) -> tuple[int, bytes]:
        try:
            answer = await connection.exchange(request)
        except BaseException:  # After a cancellation too, an answer may still arrive on it.
            connection.close()
            raise
        self._idle.append(connection)
        return answer

    def _take_idle(self) -> _Connection | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None


class BlockingConnections(Connections):
    """Its coroutines block the thread and never suspend, so they need no event loop."""

    def _new(self) -> _Connection:
        return _BlockingConnection(self._address)

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class AsyncConnections(Connections):
    """Its connections belong to the event loop that opened them."""

    def _new(self) -> _Connection:
        return _AsyncConnection(self._address)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class _BlockingConnection:
    def __init__(self, to: Address) -> None:
        self._http = (
            HTTPSConnection(to.host, to.port, timeout=to.connect_timeout, context=to.tls)
            if to.tls
            else HTTPConnection(to.host, to.port, timeout=to.connect_timeout)
        )

    async def exchange(self, request: Request) -> tuple[int, bytes]:
        if self._http.sock is None:
            self._http.connect()
        self._http.sock.settimeout(request.timeout)
        self._http.request(request.method, request.target, request.body, request.headers)
        response = self._http.getresponse()
        return response.status, response.read()

    def close(self) -> None:
        self._http.close()


class _AsyncConnection:
    """HTTP/1.1 on asyncio's streams, since the standard library has no such client."""

    def __init__(self, to: Address) -> None:
        self._to = to
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def exchange(self, request: Request) -> tuple[int, bytes]:
        if self._streams is None:
            opening = asyncio.open_connection(self._to.host, self._to.port, ssl=self._to.tls)
            self._streams = await _within(self._to.connect_timeout, opening)
        reader, writer = self._streams
        body = request.body or b""
        headers = {**request.headers, "Content-Length": len(body)}
        lines = [f"{request.method} {request.target} HTTP/1.1"]
        lines += (f"{name}: {value}" for name, value in headers.items())
        writer.write("\r\n".join([*lines, "", ""]).encode() + body)
        try:
            return await _within(request.timeout, _read_response(reader))
        except (EOFError, ValueError, asyncio.LimitOverrunError) as error:
            raise HTTPException("the response was cut off, or is not HTTP") from error

    def close(self) -> None:
        if self._streams:
            self._streams[1].transport.abort()


async def _read_response(reader: asyncio.StreamReader) -> tuple[int, bytes]:
    head = io.BytesIO(await reader.readuntil(b"\r\n\r\n"))
    _version, status, *_ = head.readline().split()
    headers = parse_headers(head)
    if int(status) < 200:  # An interim response, which the real one follows.
        return await _read_response(reader)
    if headers.get("Transfer-Encoding", "").lower() == "chunked":
        return int(status), await _read_chunks(reader)
    if length := headers.get("Content-Length"):
        return int(status), await reader.readexactly(int(length))
    return int(status), await reader.read()


async def _read_chunks(reader: asyncio.StreamReader) -> bytes:
    chunks = []
    while size := int((await reader.readline()).partition(b";")[0], 16):
        chunks.append(await reader.readexactly(size))
        await reader.readline()
    while (await reader.readline()).strip():  # Trailers, up to an empty line.
        pass
    return b"".join(chunks)


async def _within(seconds: float, work: Awaitable[_T]) -> _T:
    try:
        return await asyncio.wait_for(work, seconds)
    except asyncio.TimeoutError:  # Before Python 3.11 it is not the built-in TimeoutError.
        raise TimeoutError("timed out") from None
