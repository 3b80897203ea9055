"""The bridge's calls to triggerd."""

import math
import time
from collections.abc import Iterator, Sequence

from triggerd import Event, Refused, Spec, Trigger, TriggerdError
from triggerd.airflow import settings
from triggerd.airflow.catalog import Catalog
from triggerd.airflow.support import log
from triggerd.airflow.wait import DETACHING
from triggerd.errors import is_outage

_MAX_ACKS = 10_000
_CATALOG_SECONDS = 1.0
_QUIET_SECONDS = 60.0


class Daemon:
    """Tries each call once, and raises TriggerdError. It keeps the place in the queue."""

    def __init__(self) -> None:
        self.queue = settings.queue()
        self.catalog: Catalog | None = None
        """The latest one, which outlasts an outage."""
        self._catalog_at = self._warned_at = -math.inf
        self._cursor: int | None = None
        self._unreachable_since: float | None = None
        self._connect()

    def _connect(self) -> None:
        self._client, self._detaching_client = settings.client(), settings.client(via=DETACHING)

    def unreachable_for(self) -> float:
        """The seconds since the queue could last be read, or 0."""
        return 0 if self._unreachable_since is None else time.monotonic() - self._unreachable_since

    def failed(self, error: TriggerdError) -> None:
        self._unreachable_since = self._unreachable_since or time.monotonic()
        self._cursor = None  # It may be restored from a backup, and then use a `seq` again.
        self.warn(error)
        if isinstance(error, Refused):  # The token may have been replaced.
            self._connect()

    def warn(self, error: TriggerdError) -> None:
        if time.monotonic() - self._warned_at > _QUIET_SECONDS:
            self._warned_at = time.monotonic()
            log.warning("The bridge will try again: %s", error)

    def refresh_catalog(self) -> None:
        if time.monotonic() - self._catalog_at > _CATALOG_SECONDS:
            self.catalog, self._catalog_at = Catalog(self._client), time.monotonic()

    def register(self, specs: Sequence[Spec]) -> list[Trigger | TriggerdError]:
        try:
            return self._client.register_each(specs) if specs else []
        except Refused as refusal:
            if is_outage(refusal):
                raise
            if len(specs) == 1 or refusal.status == 403:
                return [refusal] * len(specs)
        # The whole body was too large, or too deep. Halving finds the wait that is at fault.
        half = len(specs) // 2
        return self.register(specs[:half]) + self.register(specs[half:])

    def events(self, hold: float, limit: int) -> list[Event]:
        """Reads past what it has read before, because other Airflows' events stay in the queue."""
        events = self._client.events(self.queue, wait=hold, limit=limit, after=self._cursor)
        self._unreachable_since = None
        self._cursor = events[-1].seq if events else self._cursor
        return events

    def ack(self, events: Sequence[Event]) -> None:
        for start in range(0, len(events), _MAX_ACKS):
            self._client.ack(self.queue, events[start : start + _MAX_ACKS])

    def get(self, trigger_id: str) -> Trigger | None:
        try:
            return self._client.get(trigger_id)
        except Refused as refusal:
            if refusal.status != 404:
                raise
            return None

    def waiting(self, deployment: str) -> Iterator[Trigger]:
        labels = {"deployment": deployment}
        return self._client.find(queue=self.queue, state="waiting", labels=labels)

    def cancel(self, key: str, trigger_id: str | None, *, detach: bool) -> None:
        """With `detach` the job is left alone. Otherwise the wait's args decide."""
        try:
            # A running trigger may have registered it, or the bridge without hearing the reply.
            trigger_id = trigger_id or next((each.id for each in self._client.find(key=key)), None)
            if trigger_id and detach:
                self._detaching_client.cancel(trigger_id, stop_job=False)
            elif trigger_id:
                self._client.cancel(trigger_id)
        except Refused as refusal:
            if is_outage(refusal):
                raise
            log.warning("Could not cancel the wait %s: %s", key, refusal)
