"""A client for triggerd, the daemon that waits on cloud jobs."""

from triggerd.async_client import AsyncClient
from triggerd.client import Client
from triggerd.errors import Refused, TriggerdError, Unavailable
from triggerd.group import GroupResult
from triggerd.model import (
    BulkChange,
    BulkResult,
    Event,
    HistoryEntry,
    Outcome,
    Spec,
    Trigger,
    TriggerType,
)
from triggerd.status import (
    Fault,
    Minute,
    Namespace,
    Overview,
    ProblemGroup,
    Queue,
    QueuedEvent,
    Token,
)

__all__ = [
    "AsyncClient",
    "BulkChange",
    "BulkResult",
    "Client",
    "Event",
    "Fault",
    "GroupResult",
    "HistoryEntry",
    "Minute",
    "Namespace",
    "Outcome",
    "Overview",
    "ProblemGroup",
    "Queue",
    "QueuedEvent",
    "Refused",
    "Spec",
    "Token",
    "Trigger",
    "TriggerType",
    "TriggerdError",
    "Unavailable",
]
