"""Lets one test cover both clients."""

import asyncio
import inspect

from triggerd import AsyncClient, Client


class OnEventLoop:
    """An `AsyncClient` on an event loop of its own, which a test calls like a `Client`."""

    def __init__(self, *args, **kwargs):
        self._loop = asyncio.new_event_loop()
        self._client = AsyncClient(*args, **kwargs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
        self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        self._loop.close()

    def __getattr__(self, name):
        def call(*args, **kwargs):
            work = getattr(self._client, name)(*args, **kwargs)
            return self._iterate(work) if inspect.isasyncgen(work) else self._run(work)

        return call

    def _run(self, work):
        return self._loop.run_until_complete(work)

    def _iterate(self, items):
        while (item := self._run(anext(items, None))) is not None:
            yield item


BOTH_CLIENTS = [Client, OnEventLoop]
