"""The blocking client, which has no logic of its own.

Each method runs the coroutine of the same name in `AsyncClient`, on connections that block instead
of suspending. Such a coroutine runs to its end in one step, so no event loop is involved, and a
`Client` also works in a thread whose event loop is running.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import suppress
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from triggerd.async_client import AsyncClient
from triggerd.connections import BlockingConnections

_P = ParamSpec("_P")
_T = TypeVar("_T")


class _NeverSuspends(AsyncClient):
    _connections = BlockingConnections


def _finish(work: Awaitable[_T]) -> _T:
    try:
        work.__await__().send(None)
    except StopIteration as finished:
        return cast(_T, finished.value)
    raise RuntimeError("a blocking call awaited something other than its connections")


def _blocking(
    method: Callable[Concatenate[AsyncClient, _P], Awaitable[_T]],
) -> Callable[Concatenate["Client", _P], _T]:
    @wraps(method)
    def call(self: "Client", /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        return _finish(method(self._coroutines, *args, **kwargs))

    return call


def _blocking_iterator(
    method: Callable[Concatenate[AsyncClient, _P], AsyncIterator[_T]],
) -> Callable[Concatenate["Client", _P], Iterator[_T]]:
    @wraps(method)
    def call(self: "Client", /, *args: _P.args, **kwargs: _P.kwargs) -> Iterator[_T]:
        items = method(self._coroutines, *args, **kwargs)
        with suppress(StopAsyncIteration):
            while True:
                yield _finish(anext(items))

    return call


class Client:
    """A connection to one daemon, which threads may share. Its arguments are `AsyncClient`'s."""

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        via: str | None = None,
        namespace: str | None = None,
        timeout: float = 30,
        retry_for: float = 60,
    ) -> None:
        self._coroutines = _NeverSuspends(
            url, token, via=via, namespace=namespace, timeout=timeout, retry_for=retry_for
        )

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    close = _blocking(AsyncClient.close)
    register = _blocking(AsyncClient.register)
    register_all = _blocking(AsyncClient.register_all)
    register_each = _blocking(AsyncClient.register_each)
    dry_run = _blocking(AsyncClient.dry_run)
    get = _blocking(AsyncClient.get)
    wait = _blocking(AsyncClient.wait)
    wait_all = _blocking(AsyncClient.wait_all)
    wait_any = _blocking(AsyncClient.wait_any)
    find = _blocking_iterator(AsyncClient.find)
    history = _blocking(AsyncClient.history)
    cancel = _blocking(AsyncClient.cancel)
    retry = _blocking(AsyncClient.retry)
    prepare_retry = _blocking(AsyncClient.prepare_retry)
    prepare_cancel = _blocking(AsyncClient.prepare_cancel)
    apply = _blocking(AsyncClient.apply)
    events = _blocking(AsyncClient.events)
    ack = _blocking(AsyncClient.ack)
    consume = _blocking_iterator(AsyncClient.consume)
    queues = _blocking(AsyncClient.queues)
    backlog = _blocking_iterator(AsyncClient.backlog)
    redeliver = _blocking(AsyncClient.redeliver)
    overview = _blocking(AsyncClient.overview)
    problems = _blocking(AsyncClient.problems)
    last_hour = _blocking(AsyncClient.last_hour)
    namespaces = _blocking(AsyncClient.namespaces)
    tokens = _blocking(AsyncClient.tokens)
    create_token = _blocking(AsyncClient.create_token)
    edit_token = _blocking(AsyncClient.edit_token)
    revoke_token = _blocking(AsyncClient.revoke_token)
    types = _blocking(AsyncClient.types)
    connections = _blocking(AsyncClient.connections)
    has_connection = _blocking(AsyncClient.has_connection)
