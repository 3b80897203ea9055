"""What is particular to `AsyncClient`. test_client.py covers what the two clients share."""

import asyncio
import contextlib
import inspect

import pytest

from triggerd import AsyncClient, Client, Unavailable

BODY = b'{"connections": ["a"]}'
WHOLE = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(BODY), BODY)
CHUNKED = (
    b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n"
    b"a;note=1\r\n%s\r\nC\r\n%s\r\n0\r\nTrailer: 1\r\n\r\n" % (BODY[:10], BODY[10:])
)


@contextlib.asynccontextmanager
async def client_of(serve, **options):
    async def serve_and_close(reader, writer):
        with contextlib.closing(writer):
            await serve(reader, writer)

    async with await asyncio.start_server(serve_and_close, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with AsyncClient(url, "t", retry_for=0, **options) as client:
            yield client


def call_twice(response, responses_per_connection):
    """Returns the two results, and how many connections they took."""
    connections = []

    async def serve(reader, writer):
        connections.append(writer)
        for _ in range(responses_per_connection):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(response)

    async def run():
        async with client_of(serve) as client:
            return [await client.connections(), await client.connections()], len(connections)

    return asyncio.run(run())


@pytest.mark.parametrize("response", [WHOLE, CHUNKED, b"HTTP/1.1 103 Early Hints\r\n\r\n" + WHOLE])
def test_reads_a_response_to_its_end_and_keeps_the_connection(response):
    assert call_twice(response, 2) == ([["a"], ["a"]], 1)


@pytest.mark.parametrize("response", [WHOLE, b"HTTP/1.0 200 OK\r\n\r\n" + BODY])
def test_replaces_a_connection_that_the_server_closed(response):
    assert call_twice(response, 1) == ([["a"], ["a"]], 2)


@pytest.mark.parametrize("response", [b"", b"SSH-2.0\r\n\r\n", WHOLE[:-1], CHUNKED[:-25]])
def test_a_broken_response_is_an_outage(response):
    with pytest.raises(Unavailable, match="cut off, or is not HTTP"):
        call_twice(response, 1)


def test_a_server_that_never_answers_is_an_outage():
    async def run():
        async with client_of(lambda reader, _: reader.read(), timeout=0.05) as client:
            await client.connections()

    with pytest.raises(Unavailable, match="timed out"):
        asyncio.run(run())


def test_a_long_poll_holds_up_no_other_call_and_hangs_up_when_cancelled():
    async def run():
        held, hung_up = asyncio.Event(), asyncio.Event()

        async def serve(reader, writer):
            if b"wait=" in await reader.readuntil(b"\r\n\r\n"):
                held.set()
                with contextlib.suppress(ConnectionError):
                    await reader.read()
                hung_up.set()
            else:
                writer.write(WHOLE)

        async with client_of(serve) as client:
            waiting = asyncio.create_task(client.wait("id"))
            await held.wait()
            assert await client.connections() == ["a"]
            waiting.cancel()
            await hung_up.wait()
            assert waiting.cancelled()

    asyncio.run(asyncio.wait_for(run(), 30))


def test_the_blocking_client_works_inside_a_running_event_loop(daemon):
    async def run():
        with Client(daemon.url, "t") as client:
            return client.connections()

    assert asyncio.run(run()) == daemon.connections


def test_both_clients_have_the_same_methods():
    def signatures(kind):
        methods = inspect.getmembers(kind, inspect.isfunction)
        return {name: inspect.signature(each) for name, each in methods if name[0] != "_"}

    assert signatures(Client) == signatures(AsyncClient)
    assert inspect.signature(Client) == inspect.signature(AsyncClient)
