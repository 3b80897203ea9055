"""The leading bridge's work: carries waits to triggerd, and their ends back to Airflow."""

import itertools
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from airflow.models import Variable
from airflow.triggers.base import TriggerEvent
from sqlalchemy.exc import OperationalError

from triggerd import Event, Refused, Spec, Trigger, TriggerdError
from triggerd.airflow import settings
from triggerd.airflow.bridge import rows
from triggerd.airflow.bridge.daemon import Daemon
from triggerd.airflow.bridge.job import BridgeJob
from triggerd.airflow.catalog import NotServed
from triggerd.airflow.deferral import deployment_id
from triggerd.airflow.triggers import ReroutedTrigger, TriggerdTrigger
from triggerd.airflow.wait import Wait, operator_result, was_detached

_BATCH = 500
_SCAN_SECONDS, _MAX_SCAN_SECONDS = 1.0, 5.0
_SCAN_SHARE = 0.05
"""Scans aim to take this share of the time, which makes them rarer as the tables grow."""
_RETRY_SECONDS = 0.5
_SLICE_SECONDS = 0.5
_AUDIT_SECONDS = 300.0
_AUDIT_PAGE = 1000
_MIN_DEFERRAL_SECONDS = 5.0
"""The scheduler fails a task that resumes before it has heard of the worker's exit. A stock trigger
takes about three seconds to start and report, so ours must be no quicker."""


@dataclass(eq=False, slots=True)
class Entry:
    """One row that the bridge owns."""

    row_id: int
    wait: Wait
    deferred_at: float
    job_hash: int
    """A hash of the task and the args, which two tries share if they wait for the same job."""
    trigger_id: str | None = None


class Relay:
    """An entry goes through the queues below in order. Each stage does a bounded batch per step."""

    def __init__(self, job: BridgeJob) -> None:
        self._job = job
        self._deployment = deployment_id(Variable)
        self._daemon = Daemon()
        self._fall_back_after = settings.fall_back_after()

        self._by_row: dict[int, Entry] = {}
        self._by_key: dict[str, Entry] = {}
        self._has_all_rows = False
        """False while rows that an earlier leader served may be unclaimed."""
        self._next_scan = self._next_registration = self._next_audit = 0.0
        self._audit: Iterator[bool] = iter(())

        self._to_register: dict[Entry, tuple[TriggerdTrigger, float]] = {}  # And since when.
        self._to_decide: dict[Entry, Event] = {}
        self._to_resume: dict[Entry, tuple[TriggerEvent, Event | None]] = {}
        self._to_hand_back: dict[Entry, str] = {}
        self._to_cancel: dict[Entry, bool] = {}  # Whether its task was killed.
        self._to_ack: list[Event] = []

    def step(self) -> float:
        """Returns the seconds to pause before the next."""
        self._job.beat_if_due()
        if time.monotonic() >= self._next_scan:
            self._scan()
        pause = 0.0
        try:
            self._talk_to_triggerd()
        except TriggerdError as error:
            self._daemon.failed(error)
            self._next_audit = 0  # It may be restored from a backup that lacks some waits.
            pause = _RETRY_SECONDS
        self._fall_back_if_overdue()
        self._hand_back()
        self._resume()
        return pause

    def _talk_to_triggerd(self) -> None:
        self._daemon.ack(self._to_ack)
        self._to_ack = []
        busy = self._cancel() | self._register()
        self._job.beat_if_due()
        # Until then, an event of an unknown key may belong to a row that is yet to be claimed.
        if self._has_all_rows:
            busy |= self._audit_a_page()
            busy |= bool(self._to_decide or self._to_hand_back or self._resumable())
            self._read_events(0 if busy else min(self._next_scan - time.monotonic(), _SCAN_SECONDS))
        self._decide()

    # Airflow's side

    def _scan(self) -> bool:
        """Claims new rows, and notices tasks that have left. Returns whether it has all rows."""
        began = time.monotonic()
        more = not self._has_all_rows
        count, total, owned = (0, 0, 0) if more else rows.digest(self._job.id)
        if more or owned < count:
            claimed = rows.claim(self._job.id, _BATCH)
            for row in claimed:
                self._track(row)
            if len(claimed) == _BATCH:
                return False
            self._has_all_rows = True
        if not more and (count, total) != (len(self._by_row), sum(self._by_row)):
            gone = self._by_row.keys() - rows.ids()
            if gone:
                self._job.beat()  # Raises if a new leader has taken over, and handed them back.
            for row_id in gone:
                self._task_left(self._by_row[row_id])
        now = time.monotonic()
        self._next_scan = now + min(
            max(_SCAN_SECONDS, (now - began) / _SCAN_SHARE), _MAX_SCAN_SECONDS
        )
        return True

    def _track(self, row: rows.Row) -> None:
        try:
            trigger = row.trigger()
            wait = trigger.wait(row.deadline)
        except Exception as error:  # A triggerer, too, fails the task of a row that it cannot load.
            rows.fail(row.id, f"the trigger cannot be loaded: {error!r}")
            return
        if known := self._by_row.get(row.id):
            if known.wait.key == wait.key:
                return
            self._task_left(known)  # SQLite uses an id again.
        job_hash = hash((trigger.deferral.task, trigger.type, repr(trigger.kwargs)))
        entry = Entry(row.id, wait, row.created_at.timestamp(), job_hash)
        self._by_row[row.id] = self._by_key[wait.key] = entry
        self._to_register[entry] = trigger, time.monotonic()
        if isinstance(trigger, ReroutedTrigger):
            try:
                trigger.require_reroute()
            except NotServed as reason:
                self._give_up(entry, str(reason))

    def _task_left(self, entry: Entry) -> None:
        """The task was cleared, marked, deleted or timed out."""
        unregistered = self._to_register.get(entry)
        self._forget(entry)
        if entry.wait.ends_by_itself:
            return
        self._to_cancel[entry] = True
        if unregistered and entry.wait.rerouted:  # Only cancelling a wait can stop its job.
            self._to_register[entry] = unregistered

    def _forget(self, entry: Entry) -> None:
        """An event of a key that the bridge does not know is acknowledged when it is read."""
        del self._by_row[entry.row_id], self._by_key[entry.wait.key]
        self._to_register.pop(entry, None)
        self._to_hand_back.pop(entry, None)
        _, event = self._to_resume.pop(entry, (None, None))
        if event := self._to_decide.pop(entry, event):
            self._to_ack.append(event)

    def _give_up(self, entry: Entry, reason: str) -> None:
        self._to_register.pop(entry, None)
        if entry in self._to_cancel:
            return
        if entry.wait.rerouted:
            self._to_hand_back[entry] = reason
        else:
            self._to_resume[entry] = operator_result("error", reason), None

    def _fall_back_if_overdue(self) -> None:
        """Only rerouted waits fall back. An operator has no stock trigger, and keeps waiting."""
        now = time.monotonic()
        given_up: Iterable[Entry]
        if self._daemon.unreachable_for() > self._fall_back_after:
            given_up = self._by_row.values()
        else:  # In the order of arrival, so only the overdue ones are visited.
            overdue = itertools.takewhile(
                lambda each: now - each[1][1] > self._fall_back_after, self._to_register.items()
            )
            given_up = [entry for entry, _ in overdue if entry not in self._to_cancel]
        for entry in given_up:
            if entry.wait.rerouted and entry not in self._to_resume:
                self._give_up(
                    entry, f"triggerd has been unavailable for {self._fall_back_after:g} seconds"
                )

    def _hand_back(self) -> None:
        if batch := dict(itertools.islice(self._to_hand_back.items(), _BATCH)):
            rows.hand_back(self._job.id, {entry.row_id: why for entry, why in batch.items()})
            for entry in batch:
                self._forget(entry)
                self._to_cancel[entry] = False

    def _resumable(self) -> list[Entry]:
        latest = time.time() - _MIN_DEFERRAL_SECONDS
        old_enough = (entry for entry in self._to_resume if entry.deferred_at <= latest)
        return list(itertools.islice(old_enough, _BATCH))

    def _resume(self, entries: list[Entry] | None = None) -> None:
        entries = entries or self._resumable()
        if not entries:
            return
        results = {each.row_id: (self._to_resume[each][0], each.trigger_id) for each in entries}
        try:
            resumed = rows.resume(self._job.id, results)
        except OperationalError:
            raise
        except Exception as error:  # One payload that cannot be stored must not hold up the others.
            if half := len(entries) // 2:
                self._resume(entries[:half])
                self._resume(entries[half:])
            else:
                self._give_up_unstorable(entries[0], error)
            return
        for row_id in resumed:
            self._forget(self._by_row[row_id])
        for entry in entries:
            if entry in self._to_resume:  # It is locked or has left, which the next scan will show.
                entry.deferred_at = time.time() - _MIN_DEFERRAL_SECONDS + _RETRY_SECONDS

    def _give_up_unstorable(self, entry: Entry, error: Exception) -> None:
        reason = f"Airflow cannot store triggerd's result: {type(error).__name__}"
        _, event = self._to_resume.pop(entry)
        self._to_ack += [event] if event else []
        self._give_up(entry, reason)

    # triggerd's side

    def _register(self) -> bool:
        """Returns whether there are more to register at once."""
        if not self._to_register or time.monotonic() < self._next_registration:
            return False
        try:
            try:
                self._daemon.refresh_catalog()
            finally:  # Even in an outage, the last catalog tells which waits stay with Airflow.
                specs = self._specs() if self._daemon.catalog else {}
            answers = self._daemon.register(list(specs.values()))
        except TriggerdError as error:  # A full daemon has room again only if its queue is read.
            self._delay_registration(error)
            return False
        for entry, answer in zip(specs, answers, strict=True):
            if isinstance(answer, Trigger):
                self._record_trigger(entry, answer.id, answer.event)
            elif isinstance(answer, Refused):
                self._give_up(entry, f"triggerd refused it: {answer}")
            else:
                self._delay_registration(answer)
        return bool(self._to_register)

    def _delay_registration(self, error: TriggerdError) -> None:
        self._daemon.warn(error)
        self._next_registration = time.monotonic() + _RETRY_SECONDS

    def _specs(self) -> dict[Entry, Spec]:
        catalog, queue, specs = self._daemon.catalog, self._daemon.queue, {}
        assert catalog
        for entry, (trigger, _) in list(itertools.islice(self._to_register.items(), _BATCH)):
            if entry.wait.expired and not entry.wait.rerouted:  # It is too late to launch.
                del self._to_register[entry]
                continue
            try:
                specs[entry] = trigger.registration(entry.wait, catalog, queue, self._deployment)
            except Exception as reason:  # NotServed, or a fault that must not stop the others.
                self._give_up(entry, str(reason))
        return specs

    def _record_trigger(self, entry: Entry, trigger_id: str, event: Event | None) -> None:
        entry.trigger_id = trigger_id
        self._to_register.pop(entry, None)
        if event and entry.wait.key in self._by_key and entry not in self._to_resume:
            self._to_decide[entry] = event

    def _read_events(self, hold: float) -> None:
        """Skips the events of other Airflows that share the queue."""
        for event in self._daemon.events(max(hold, 0), _BATCH):
            if entry := self._by_key.get(event.key or ""):
                self._record_trigger(entry, event.trigger_id, event)
            elif _deployment_of(event) == self._deployment:
                self._to_ack.append(event)

    def _decide(self) -> None:
        until = time.monotonic() + _SLICE_SECONDS
        for entry, event in list(self._to_decide.items()):
            # Only the trigger says who cancelled it, and reading that takes a request.
            needs_read = entry.wait.rerouted and event.outcome == "cancelled"
            if needs_read and time.monotonic() > until:
                continue
            trigger = self._daemon.get(event.trigger_id) if needs_read else None
            del self._to_decide[entry]
            try:
                result = entry.wait.result(event, detached=bool(trigger and was_detached(trigger)))
            except NotServed as reason:
                result = None
                self._give_up(entry, str(reason))
            if result is None:
                self._to_ack.append(event)
            else:
                self._to_resume[entry] = result, event

    def _cancel(self) -> bool:
        """Returns whether it had work."""
        due = [entry for entry in self._to_cancel if entry not in self._to_register]
        # After an outage, a later try may have adopted the job that an earlier one would stop.
        adopted = {each.job_hash for each in self._by_row.values()} if due else set()
        until = time.monotonic() + _SLICE_SECONDS
        for entry in itertools.takewhile(lambda _: time.monotonic() < until, due):
            is_adopted = entry.wait.rerouted and entry.job_hash in adopted
            killed = self._to_cancel[entry] and not is_adopted
            self._daemon.cancel(entry.wait.key, entry.trigger_id, detach=not killed)
            del self._to_cancel[entry]
        return bool(due)

    def _audit_a_page(self) -> bool:
        """Returns whether it had work."""
        if time.monotonic() >= self._next_audit and not self._to_register:
            self._next_audit = time.monotonic() + _AUDIT_SECONDS
            self._audit = self._audit_steps()
        return next(self._audit, False)

    def _audit_steps(self) -> Iterator[bool]:
        """Compares the waits in triggerd with the rows, in steps that keep the other work going."""
        unseen = {entry for entry in self._by_row.values() if entry.trigger_id}
        waiting = self._daemon.waiting(self._deployment)
        while page := list(itertools.islice(waiting, _AUDIT_PAGE)):
            unseen.difference_update(self._by_key.get(each.key or "") for each in page)
            self._end_orphans(page)
            yield True
        for entry in unseen:
            has_result = entry in self._to_decide or entry in self._to_resume
            if entry.trigger_id and entry.wait.key in self._by_key and not has_result:
                if trigger := self._daemon.get(entry.trigger_id):  # Someone else took its event.
                    self._record_trigger(entry, trigger.id, trigger.event)
                else:  # To register it again could launch its job again.
                    self._give_up(entry, f"triggerd no longer has trigger {entry.trigger_id}")
                yield True

    def _end_orphans(self, waiting: list[Trigger]) -> None:
        """Ends the waits of tasks that left while no bridge was running.

        Nothing says whether a person ended the task, nor whether a later try has adopted the job.
        So it stops only a job that triggerd started. It leaves a retry, which a person asked for.
        """
        unknown = [
            each
            for each in waiting
            if each.key not in self._by_key and not each.cancelled_by and not each.retry_of
        ]
        # Claims the rows first, because a running trigger may have registered an unclaimed one.
        if not (unknown and self._scan()):
            return
        self._daemon.refresh_catalog()
        assert self._daemon.catalog
        known = self._by_key.keys() | {entry.wait.key for entry in self._to_cancel}
        for each in unknown:
            if each.key and each.key not in known:
                orphan = Entry(0, Wait(each.key, None), 0, 0, each.id)
                self._to_cancel[orphan] = self._daemon.catalog.is_operator(each.type)


def _deployment_of(event: Event) -> object:
    return event.context.get("deployment") if isinstance(event.context, dict) else None
