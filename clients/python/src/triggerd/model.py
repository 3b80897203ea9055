"""The API's documents. Args, contexts and payloads may hold secrets, so no repr shows them."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from datetime import timedelta
from typing import Any, Literal, TypeVar

from triggerd.errors import TriggerdError

Outcome = Literal["success", "failure", "timeout", "cancelled", "error"]
Duration = timedelta | float | str
"""Seconds, a timedelta, or text such as `90s` and `1h30m`."""


@dataclass(frozen=True, slots=True)
class Spec:
    """What to wait for. With `queue=None` the event is read by id and needs no acknowledgement."""

    type: str
    args: Mapping[str, Any] = field(repr=False)
    key: str | None = None
    queue: str | None = "default"
    timeout: Duration | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    context: Any = field(default=None, repr=False)
    properties: Mapping[str, str] = field(default_factory=dict)
    try_of: str | None = None
    """Names the task that this is a try of. Earlier tries' jobs are stopped before this starts."""


@dataclass(frozen=True, slots=True)
class Event:
    """How a trigger ended. `outcome` is the verdict; `payload` is what Airflow's trigger yields."""

    seq: int
    trigger_id: str
    key: str | None
    type: str
    fired_at: str
    outcome: Outcome
    message: str
    payload: Any = field(repr=False)
    context: Any = field(repr=False)


@dataclass(frozen=True, slots=True)
class Trigger:
    """A registered wait. `find` leaves out `args`, `context` and the payload, unless `full`."""

    id: str
    type: str
    state: Literal["waiting", "stopping", "fired"]
    key: str | None
    queue: str | None
    created_at: str
    job: str | None
    labels: Mapping[str, str]
    observed: Mapping[str, Any] | None
    registered_by: Mapping[str, str | None] | None
    cancelled_by: Mapping[str, str | None] | None
    event: Event | None
    args: Mapping[str, Any] | None = field(repr=False)
    context: Any = field(repr=False)
    warning: str | None = None
    """From `cancel`: the job was not stopped. From `retry`: it follows a job that may still run."""
    connection: str | None = None
    stop_on_cancel: bool = False
    retry_of: str | None = None
    retried_as: str | None = None
    archived_at: str | None = None
    existing: bool = False
    """From a registration or a retry: the trigger was there already, and nothing new started."""
    ignored: Sequence[str] = ()
    """With `existing`: the fields that were sent and differ from the trigger's, such as timeout."""


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    """One thing that was observed or done."""

    seq: int
    at: str
    kind: str
    message: str


@dataclass(frozen=True, slots=True)
class TriggerType:
    """Something that the daemon can wait for or, if it is an `operator`, start and wait for."""

    name: str
    summary: str
    classpath: str | None
    aliases: list[str]
    operator: bool
    args_schema: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class BulkChange:
    """A retry or a cancel by filter that has been counted. The client's `apply` makes it."""

    count: int
    stops: int
    """How many of the triggers it would ask to stop their jobs."""
    _target: str = field(repr=False)
    _body: Mapping[str, bool] = field(repr=False)
    _cursor: str | None = field(repr=False)


@dataclass(frozen=True, slots=True)
class BulkResult:
    """How many triggers were changed, and the reason for each id that was not."""

    done: int
    refused: Mapping[str, TriggerdError]


_Document = TypeVar("_Document")


def read(kind: type[_Document], json: Mapping[str, Any]) -> _Document:
    """Builds a document, and ignores the fields that it does not have."""
    values: dict[str, Any] = {
        each.name: json.get(each.name, None if each.default is MISSING else each.default)
        for each in fields(kind)  # type: ignore[arg-type]
    }
    if values.get("event"):
        values["event"] = read(Event, values["event"])
    return kind(**values)
