"""What an event of triggerd means for a task. The bridge and a running trigger both use it."""

from dataclasses import dataclass
from datetime import datetime, timezone

from airflow.triggers.base import TriggerEvent

from triggerd import Event, Trigger
from triggerd.airflow.catalog import NotServed

VERDICT = "__triggerd_verdict__"
"""Marks the event of a rerouted wait that did not succeed, and holds the reason."""

TRIGGER_ID = "__triggerd_id__"
"""The kwarg in which the bridge tells a resuming task whose history to log."""

DETACHING = "airflow-detach"
"""The `via` of a cancel that leaves the job alone: another trigger takes over, or no task waits."""


@dataclass(frozen=True, slots=True)
class Wait:
    """The few facts that are needed at a wait's end, so that its args need not stay in memory."""

    key: str
    deadline: datetime | None
    rerouted: bool = False
    """Whether there is a stock trigger to take over."""
    timeout_is_kill: bool = False
    """Whether the task's timeout cancels the wait. Otherwise triggerd has the deadline too."""
    on_success: TriggerEvent | None = None
    """What the stock trigger yields, where that is not JSON."""

    @property
    def expired(self) -> bool:
        return self.deadline is not None and self.deadline <= datetime.now(timezone.utc)

    @property
    def ends_by_itself(self) -> bool:
        return self.expired and not self.timeout_is_kill

    def timeout(self) -> float | None:
        """The seconds to give triggerd."""
        if self.deadline is None or self.timeout_is_kill:
            return None
        return max((self.deadline - datetime.now(timezone.utc)).total_seconds(), 1)

    def result(self, event: Event, *, detached: bool) -> TriggerEvent | None:
        """What to resume the task with, or None if Airflow is about to time it out.

        Raises NotServed if the stock trigger would do better.
        """
        if event.outcome == "timeout" and self.expired:
            return None
        if not self.rerouted:
            return operator_result(event.outcome, event.message, event.payload)
        verdict = f"triggerd reports {event.outcome}: {event.message}"
        if detached:
            raise NotServed("an earlier triggerer took this wait back from triggerd")
        if event.outcome == "error":  # triggerd could not read the job, and Airflow may be able to.
            raise NotServed(verdict)
        if is_truncated(event.payload):
            raise NotServed("the result is too large for triggerd to give whole")
        if event.outcome != "success":
            return TriggerEvent({VERDICT: verdict, "payload": event.payload})
        return self.on_success or TriggerEvent(event.payload)


def operator_result(outcome: str, message: str, payload: object = None) -> TriggerEvent:
    return TriggerEvent({"outcome": outcome, "message": message, "payload": payload})


def is_truncated(payload: object) -> bool:
    return isinstance(payload, dict) and payload.get("truncated") is True


def was_detached(trigger: Trigger) -> bool:
    return (trigger.cancelled_by or {}).get("via") == DETACHING
