"""triggerd's HTTP API as coroutines. The blocking `Client` runs the same ones."""

import math
import time
import uuid
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, ClassVar, TypeVar

from triggerd.connections import AsyncConnections, Connections
from triggerd.errors import TriggerdError, error_for
from triggerd.group import GroupResult, wait_for_first
from triggerd.model import (
    BulkChange,
    BulkResult,
    Duration,
    Event,
    HistoryEntry,
    Spec,
    Trigger,
    TriggerType,
    read,
)
from triggerd.status import (
    EventState,
    Fault,
    Minute,
    Namespace,
    Overview,
    ProblemGroup,
    Queue,
    QueuedEvent,
    Token,
)
from triggerd.transport import LONG_POLL_SECONDS, Transport, duration, path, with_query

_T = TypeVar("_T")


class AsyncClient:
    """A connection to one daemon, which the tasks of one event loop may share.

    `url` and `token` default to `TRIGGERD_URL` and `TRIGGERD_TOKEN`. `namespace` is the one that
    the admin token works in. Every call is repeated for up to `retry_for` seconds while the daemon
    is unavailable. A spec without a key is given a random one, so that a repeat never registers
    twice.
    """

    _connections: ClassVar[type[Connections]] = AsyncConnections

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
        self._api = Transport(self._connections, url, token, via, namespace, timeout, retry_for)

    async def __aenter__(self) -> "AsyncClient":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._api.connections.close()

    async def register(self, spec: Spec) -> Trigger:
        """Returns once the trigger is on disk.

        A repeated key gives the first trigger and its event, with `existing` and `ignored` set.
        """
        return read(Trigger, await self._api.post("/v1/triggers", _registration(spec)))

    async def register_all(self, specs: Iterable[Spec]) -> list[Trigger]:
        """Registers up to 10,000 triggers, all or none."""
        return [read(Trigger, each) for each in (await self._batch(specs))["triggers"]]

    async def register_each(self, specs: Iterable[Spec]) -> list[Trigger | TriggerdError]:
        """Registers the valid ones of up to 10,000 specs. Each other's place holds its error."""
        answer = await self._batch(specs, on_error="drop")
        errors = {
            error["index"]: error_for(error["status"], error["detail"], error.get("field"))
            for error in answer.get("errors", ())
        }
        return [errors.get(i) or read(Trigger, each) for i, each in enumerate(answer["triggers"])]

    async def dry_run(self, spec: Spec) -> Mapping[str, Any]:
        """Checks a spec, and returns its args with defaults and the requests that it would send."""
        answer: Mapping[str, Any] = await self._api.post(
            "/v1/triggers?dry_run=true", _registration(spec)
        )
        return answer

    async def get(self, trigger_id: str, *, wait: float = 0) -> Trigger:
        """Reads a trigger, first giving it up to `wait` seconds to fire."""
        return read(Trigger, await self._api.get(path("triggers", trigger_id), wait))

    async def wait(self, trigger_id: str, *, timeout: float = math.inf) -> Event:
        """Waits until the trigger fires. After a `TimeoutError` it goes on waiting in triggerd."""
        give_up_at = time.monotonic() + timeout
        while True:
            left = max(0, give_up_at - time.monotonic())
            if event := (await self.get(trigger_id, wait=min(left, LONG_POLL_SECONDS))).event:
                return event
            if time.monotonic() >= give_up_at:
                raise TimeoutError(f"trigger {trigger_id} has not fired after {timeout} seconds")

    async def wait_all(
        self, trigger_ids: Iterable[str], *, timeout: float = math.inf
    ) -> GroupResult:
        """Waits until all have succeeded, or until the first that does not."""
        return await wait_for_first(
            self._api, trigger_ids, lambda event: event.outcome != "success", timeout
        )

    async def wait_any(
        self, trigger_ids: Iterable[str], *, timeout: float = math.inf
    ) -> GroupResult:
        """Waits for the first success, or until all have ended without one."""
        return await wait_for_first(
            self._api, trigger_ids, lambda event: event.outcome == "success", timeout
        )

    async def find(
        self, /, *, full: bool = False, labels: Mapping[str, str] | None = None, **filters: str
    ) -> AsyncIterator[Trigger]:
        """Lists triggers, newest first. Only with `full` do they have args, context and payloads.

        The filters are `state`, `outcome`, `type`, `queue`, `key`, `job`, `connection`,
        `registered_by`, `problem` (`any` or a kind), `cause` (a problem group's id) and `q` (part
        of a key, a label's value or a cloud id).
        """
        query, cursor = _filter(labels, filters) | {"full": _flag(full)}, None
        while True:
            page = await self._api.get("/v1/triggers", 0, limit=1000, cursor=cursor, **query)
            for each in page["triggers"]:
                yield read(Trigger, each)
            if not (cursor := page.get("next_cursor")):
                return

    async def history(self, trigger_id: str, *, after: int | None = None) -> list[HistoryEntry]:
        entries: list[HistoryEntry] = []
        while True:
            answer = await self._api.get(path("triggers", trigger_id, "history"), after=after)
            entries += (read(HistoryEntry, each) for each in answer["history"])
            if not answer.get("more"):
                return entries
            after = entries[-1].seq

    async def cancel(
        self, trigger_id: str, *, stop_job: bool | None = None, force: bool = False
    ) -> Trigger:
        """Ends the wait. By default that stops an operator's job, or one with `cancel_on_kill`.

        If it is too late to stop the job, the trigger's `warning` says so. `force` ends the trigger
        now, even in a stop or a clean-up, and its event names what was left running.
        """
        body = _cancellation(stop_job, force)
        return read(Trigger, await self._api.post(path("triggers", trigger_id, "cancel"), body))

    async def retry(self, trigger_id: str) -> Trigger:
        """Runs again a trigger that ended without success, as a new one that takes over the key.

        Asking again returns that same one. An operator whose job may still be running follows that
        job, and the trigger's `warning` says so.
        """
        return read(Trigger, await self._api.post(path("triggers", trigger_id, "retry"), {}))

    async def prepare_retry(
        self, /, *, labels: Mapping[str, str] | None = None, **filters: str
    ) -> BulkChange:
        """Counts the matches of `find` that ended without success and were not retried."""
        return await self._prepare("retry", _filter(labels, filters), {})

    async def prepare_cancel(
        self,
        /,
        *,
        stop_job: bool | None = None,
        force: bool = False,
        labels: Mapping[str, str] | None = None,
        **filters: str,
    ) -> BulkChange:
        """Counts the matches of `find` that have not fired."""
        return await self._prepare(
            "cancel", _filter(labels, filters), _cancellation(stop_job, force)
        )

    async def apply(self, change: BulkChange) -> BulkResult:
        """Makes a prepared change, to no trigger that was registered since. Safe to repeat."""
        done, refused, cursor = 0, {}, change._cursor
        while cursor:
            page = await self._api.post(f"{change._target}&cursor={cursor}", change._body)
            done += page["done"]
            for each in page["refused"]:
                refused[each["id"]] = error_for(each["status"], each["detail"])
            cursor = page["next_cursor"]
        return BulkResult(done, refused)

    async def events(
        self,
        queue: str = "default",
        *,
        wait: float = 0,
        limit: int = 100,
        after: int | None = None,
        lease: float | None = None,
    ) -> list[Event]:
        """Reads unacknowledged events, oldest first, waiting up to `wait` seconds for one."""
        target = path("queues", queue, "events")
        answer = await self._api.get(target, wait, limit=limit, after=after, lease=duration(lease))
        return [read(Event, each) for each in answer["events"]]

    async def ack(self, queue: str, events: Iterable[Event | QueuedEvent]) -> None:
        """Acknowledges up to 10,000 events, even leased or dead ones."""
        await self._api.post(
            path("queues", queue, "ack"), {"seqs": [event.seq for event in events]}
        )

    async def consume(
        self, queue: str = "default", *, limit: int = 100, lease: float | None = None
    ) -> AsyncIterator[Event]:
        """Yields events for ever, acknowledging each when the caller comes back for the next.

        So an event whose handling raises, or is cut short, is delivered again.
        """
        while True:
            for event in await self.events(queue, wait=LONG_POLL_SECONDS, limit=limit, lease=lease):
                yield event
                await self.ack(queue, [event])

    async def queues(self) -> list[Queue]:
        """The queues that have a backlog or a webhook."""
        return await self._list(Queue, "/v1/queues", "queues")

    async def backlog(
        self, queue: str = "default", *, state: EventState | None = None
    ) -> AsyncIterator[QueuedEvent]:
        """All unacknowledged events, with the leased, failing and dead ones that `events` hides."""
        target, after = path("queues", queue, "backlog"), None
        while True:
            page = await self._api.get(target, state=state, after=after, limit=1000)
            for each in page["events"]:
                yield read(QueuedEvent, each)
            if not page["more"]:
                return
            after = page["events"][-1]["seq"]

    async def redeliver(self, queue: str, events: Iterable[QueuedEvent] | None = None) -> int:
        """Has the webhook push these dead or failing events again now, or all. Says how many."""
        body = {} if events is None else {"seqs": [event.seq for event in events]}
        return int((await self._api.post(path("queues", queue, "redeliver"), body))["redelivered"])

    async def overview(self) -> Overview:
        """What the namespace holds, and what is wrong with it and with the node that answers."""
        answer = await self._api.get("/v1/overview")
        return replace(
            read(Overview, answer),
            faults=[read(Fault, each) for each in answer["faults"]],
            problems=[read(ProblemGroup, each) for each in answer["problems"]["problems"]],
            queues=[read(Queue, each) for each in answer["queues"]],
        )

    async def problems(
        self, *, all_namespaces: bool = False, limit: int = 1000
    ) -> list[ProblemGroup]:
        """The problems that triggers have now, grouped by cause, largest group first."""
        return await self._list(
            ProblemGroup, "/v1/problems", "problems", all=_flag(all_namespaces), limit=limit
        )

    async def last_hour(self, *, all_namespaces: bool = False) -> list[Minute]:
        """60 minutes, oldest first. The last is the one under way."""
        return await self._list(Minute, "/v1/series", "points", all=_flag(all_namespaces))

    async def namespaces(self) -> list[Namespace]:
        """Every namespace that is in use, for the admin token."""
        return await self._list(Namespace, "/v1/namespaces", "namespaces")

    async def tokens(self) -> list[Token]:
        return await self._list(Token, "/v1/tokens", "tokens")

    async def create_token(
        self,
        name: str,
        namespace: str,
        *,
        level: str = "read",
        connections: Sequence[str] = (),
        assumes: Sequence[str] = (),
        types: Sequence[str] | None = None,
        expires_in: Duration | None = None,
        metrics: bool = False,
    ) -> str:
        """Returns the secret, which cannot be read again. In `types`, `glue.*` is a service."""
        token = {
            "name": name,
            "namespace": namespace,
            "level": level,
            "connections": connections,
            "assumes": assumes,
            "types": types,
            "expires_in": expires_in,
            "metrics": metrics,
        }
        return str((await self._api.post("/v1/tokens", token, once=True))["secret"])

    async def edit_token(self, name: str, /, **changes: Sequence[str] | Duration | None) -> Token:
        """Replaces any of `connections`, `assumes`, `types` and `expires_in`.

        `types=None` allows every type, and `expires_in=None` removes the expiry.
        """
        return read(Token, (await self._api.post(path("tokens", name, "edit"), changes))["token"])

    async def revoke_token(self, name: str) -> None:
        await self._api.post(path("tokens", name, "revoke"), {}, once=True)

    async def types(self) -> list[TriggerType]:
        return await self._list(TriggerType, "/v1/types", "types")

    async def connections(self) -> list[str]:
        """The ids of the connections that are explicitly defined, in lower case.

        Those in a secrets manager are left out; `has_connection` finds them.
        """
        return list((await self._api.get("/v1/connections"))["connections"])

    async def has_connection(self, connection: str) -> bool:
        """Whether a connection is explicitly defined, in a secrets manager or anywhere else."""
        return connection in (await self._api.get("/v1/connections", id=connection))["connections"]

    async def _list(self, kind: type[_T], target: str, name: str, **parameters: object) -> list[_T]:
        return [read(kind, each) for each in (await self._api.get(target, 0, **parameters))[name]]

    async def _prepare(
        self, action: str, query: Mapping[str, object], body: Mapping[str, bool]
    ) -> BulkChange:
        target = path("triggers", action)
        counted = await self._api.post(with_query(target, {**query, "dry_run": "true"}), body)
        return BulkChange(
            counted["count"], counted["stops"], with_query(target, query), body, counted["cursor"]
        )

    async def _batch(self, specs: Iterable[Spec], **options: str) -> Any:
        triggers = [_registration(spec) for spec in specs]
        return await self._api.post("/v1/triggers/batch", {"triggers": triggers, **options})


def _filter(labels: Mapping[str, str] | None, filters: Mapping[str, str]) -> dict[str, object]:
    return {"label": [f"{name}={value}" for name, value in (labels or {}).items()], **filters}


def _flag(value: bool) -> str | None:
    return "true" if value else None


def _cancellation(stop_job: bool | None, force: bool) -> dict[str, bool]:
    body = {} if stop_job is None else {"stop_job": stop_job}
    return body | {"force": True} if force else body


def _registration(spec: Spec) -> dict[str, Any]:
    registration = {each.name: getattr(spec, each.name) for each in fields(spec)}
    if spec.key is None:
        registration["key"] = str(uuid.uuid4())
    return registration
