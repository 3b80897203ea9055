"""The API's documents about a whole daemon: its problems, queues, namespaces and tokens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from triggerd.model import Outcome

EventState = Literal["ready", "leased", "failing", "dead"]


@dataclass(frozen=True, slots=True)
class ProblemGroup:
    """Triggers whose problem has one cause. `find(cause=group.id)` lists them."""

    id: str
    namespace: str
    kind: str
    connection: str | None
    identity: str | None
    place: str | None
    count: int
    since: str
    message: str
    action: str
    """What the daemon is doing about it."""
    gives_up_at: str | None
    fix: str
    example: str
    """The id of the trigger that has had the problem longest."""


@dataclass(frozen=True, slots=True)
class Fault:
    """Something that is wrong with the node that answered."""

    kind: str
    message: str
    fix: str


@dataclass(frozen=True, slots=True)
class Queue:
    """A queue that has a backlog or a webhook. `failing` and `dead` are part of `backlog`."""

    name: str
    backlog: int
    failing: int
    dead: int
    oldest_fired_at: str | None
    webhook: Mapping[str, str | None] | None


@dataclass(frozen=True, slots=True)
class Overview:
    """A namespace at one moment. `problems` and `queues` hold the 20 that matter most."""

    at: str
    caller: Mapping[str, object]
    faults: Sequence[Fault]
    problems: Sequence[ProblemGroup]
    triggers: Mapping[str, int]
    outcomes: Mapping[Outcome, int]
    backlog: int
    queues: Sequence[Queue]


@dataclass(frozen=True, slots=True)
class Minute:
    """`waiting` and `problems` are levels at the minute's end. The others count what happened."""

    at: str
    waiting: int
    problems: int
    registered: int
    outcomes: Mapping[Outcome, int]
    throttles: int
    webhook_failures: int


@dataclass(frozen=True, slots=True)
class QueuedEvent:
    """An unacknowledged event without its payload, and how its delivery stands."""

    seq: int
    trigger_id: str
    key: str | None
    type: str
    fired_at: str
    outcome: Outcome
    message: str
    state: EventState
    hidden_until: str | None
    attempts: int
    last_error: str | None
    last_error_at: str | None


@dataclass(frozen=True, slots=True)
class Namespace:
    """What a namespace holds. `errors` counts the stored triggers that ended with `error`."""

    name: str
    waiting: int
    problems: int
    errors: int
    backlog: int
    failing: int
    dead: int
    tokens: int


@dataclass(frozen=True, slots=True)
class Token:
    """What a team's token allows. With `types` None, it may register every type."""

    name: str
    namespace: str
    level: Literal["read", "wait", "change"]
    connections: Sequence[str]
    assumes: Sequence[str]
    types: Sequence[str] | None
    metrics: bool
    created_at: str
    expires_at: str | None
