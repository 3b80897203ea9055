"""The triggers that Airflow's database holds for a wait in triggerd.

The bridge serves them without running them. They run only where there is no bridge, such as under
`dag.test()`, and then each polls triggerd for itself.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from dataclasses import replace
from datetime import datetime, timezone
from typing import Any, TypeVar

from airflow.serialization.serialized_objects import BaseSerialization
from airflow.triggers.base import BaseTrigger, TaskSuccessEvent, TriggerEvent
from asgiref.sync import sync_to_async

from triggerd import Client, Refused, Spec, Trigger, TriggerdError
from triggerd.airflow import settings, stock, task_log
from triggerd.airflow.catalog import Catalog, NotServed
from triggerd.airflow.compat import Variable
from triggerd.airflow.deferral import Deferral, deployment_id
from triggerd.airflow.support import log
from triggerd.airflow.wait import DETACHING, Wait, operator_result, was_detached
from triggerd.errors import is_outage

_POLL_SECONDS = 2.0
_T = TypeVar("_T")
_background: set[asyncio.Task[Any]] = set()


class _Carrier(BaseTrigger):
    """Carries the classpath or the short name of what is waited for, and its kwargs."""

    def __init__(self, type: str, kwargs: dict[str, Any]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.type = type
        self.kwargs = kwargs

    @classmethod
    def classpath(cls) -> str:
        return f"{__name__}.{cls.__name__}"

    def __repr__(self) -> str:
        """Leaves out the kwargs, which may hold secrets."""
        return f"<{type(self).__name__} {self.type}>"


class TriggerdTrigger(_Carrier):
    """Waits in triggerd for a type and its args, and yields the outcome, message and payload."""

    def __init__(
        self,
        deferral: dict[str, str],
        type: str,
        kwargs: dict[str, Any],
        options: dict[str, Any],
    ) -> None:
        super().__init__(type, kwargs)
        self.deferral = Deferral(**deferral)
        self.options = options

    def serialize(self) -> tuple[str, dict[str, Any]]:
        return self.classpath(), {
            "deferral": self.deferral.labels(),
            "type": self.type,
            "kwargs": self.kwargs,
            "options": self.options,
        }

    def wait(self, deadline: datetime | None) -> Wait:
        if deadline and not deadline.tzinfo:  # Airflow 2's is in UTC, and does not say so.
            deadline = deadline.replace(tzinfo=timezone.utc)
        return Wait(self.deferral.key, deadline)

    def spec(self) -> Spec:
        return Spec(self.type, BaseSerialization.serialize(self.kwargs), **self.options)

    def registration(self, wait: Wait, catalog: Catalog, queue: str, deployment: str) -> Spec:
        """Raises NotServed."""
        spec = self._spec_for(catalog)
        launches = catalog.is_operator(spec.type)
        labels = {**spec.labels, **self.deferral.labels(), "deployment": deployment}
        return replace(
            spec,
            key=wait.key,
            queue=queue,
            timeout=wait.timeout(),
            labels=labels,
            context={"deployment": deployment, "run_id": self.deferral.run_id},
            try_of=self.deferral.task_name(deployment) if launches else None,
        )

    def _spec_for(self, catalog: Catalog) -> Spec:
        return self.spec()

    async def run(self) -> AsyncIterator[TriggerEvent]:
        try:
            result = await self._await_result(max_outage=math.inf)
        except NotServed as reason:
            result = operator_result("error", str(reason))
        yield result

    async def _await_result(self, max_outage: float) -> TriggerEvent:
        """Raises NotServed if triggerd refuses, or is unreachable for `max_outage` seconds."""
        # Airflow 2 has the deadline on the task instance.
        deadline = getattr(self.task_instance, "trigger_timeout", None)
        wait = self.wait(getattr(self, "timeout_after", deadline))
        try:
            fired = await self._await_fired(wait, max_outage)
        except asyncio.CancelledError:
            # Delayed, so that a triggerer that is shutting down exits before it cancels anything.
            asyncio.get_running_loop().call_later(
                _POLL_SECONDS, lambda: _in_background(self._cancel_if_killed(wait))
            )
            raise
        assert fired.event
        await asyncio.to_thread(task_log.copy_history, self.log, fired.id)
        result = wait.result(fired.event, detached=was_detached(fired))
        return result or await asyncio.Future[TriggerEvent]()  # Airflow will cancel this trigger.

    async def _await_fired(self, wait: Wait, max_outage: float) -> Trigger:
        # Under `dag.test()` there is no row, and a bridge would end such a wait of its deployment.
        in_triggerer = self.trigger_id is not None
        deployment = await _ask_airflow(deployment_id, Variable) if in_triggerer else "dag.test"
        trigger, answered_at = None, time.monotonic()
        while True:
            try:
                if trigger is None and in_triggerer and not wait.rerouted:
                    await self._block_if_task_ended(wait)
                trigger = await asyncio.to_thread(self._poll, wait, deployment, trigger)
                if trigger.event:
                    return trigger
                answered_at = time.monotonic()
            except ValueError as unusable:
                raise NotServed(str(unusable)) from None
            except TriggerdError as error:
                if trigger and isinstance(error, Refused) and error.status == 404:
                    raise NotServed(f"triggerd no longer has trigger {trigger.id}") from None
                if not is_outage(error):
                    raise NotServed(f"triggerd refused it: {error}") from None
                if time.monotonic() - answered_at > max_outage:
                    raise NotServed(f"triggerd has been away too long: {error}") from None
            await asyncio.sleep(_POLL_SECONDS)

    def _poll(self, wait: Wait, deployment: str, known: Trigger | None) -> Trigger:
        queue = settings.queue()
        with settings.client() as client:
            if known:
                trigger = client.get(known.id)
            else:
                catalog = Catalog(client)
                trigger = client.register(self.registration(wait, catalog, queue, deployment))
            if trigger.event:  # If Airflow loses the result, the key finds it again.
                client.ack(queue, [trigger.event])
            return trigger

    async def _block_if_task_ended(self, wait: Wait) -> None:
        """Keeps a job from launching: Airflow runs a trigger for a while after its task ends."""
        if wait.expired or not await _ask_airflow(self.deferral.is_current):
            await asyncio.Future()

    async def _cancel_if_killed(self, wait: Wait) -> None:
        """Airflow cancels a trigger for a kill or a hand-over. The task's state tells which."""
        if not await _ask_airflow(self.deferral.is_current):
            await self._end_in_triggerd(None if wait.ends_by_itself else _cancel)

    async def _end_in_triggerd(self, cancel: Callable[[str], object] | None) -> None:
        def end(client: Client) -> bool:
            trigger = next(client.find(key=self.deferral.key), None)
            if trigger and trigger.event:
                client.ack(settings.queue(), [trigger.event])
            elif trigger and cancel:
                cancel(trigger.id)
            return not trigger or bool(trigger.event)

        while True:
            try:
                with settings.client() as client:
                    if await asyncio.to_thread(end, client):
                        return
                cancel = None
            except TriggerdError as error:
                if not is_outage(error):
                    raise
            await asyncio.sleep(_POLL_SECONDS)


class ReroutedTrigger(TriggerdTrigger):
    """Carries a stock trigger, and yields what it would. Runs it if triggerd cannot do as well.

    `type` and `kwargs` are what it serialized to; `options` are the args that its kwargs lack.
    """

    def __init__(
        self,
        deferral: dict[str, str],
        type: str,
        kwargs: dict[str, Any],
        options: dict[str, Any],
        timeout_is_kill: bool = False,
    ) -> None:
        super().__init__(deferral, type, kwargs, options)
        self.timeout_is_kill = timeout_is_kill
        self._fallback: HandedBackTrigger | None = None

    def serialize(self) -> tuple[str, dict[str, Any]]:
        classpath, kwargs = super().serialize()
        return classpath, {**kwargs, "timeout_is_kill": self.timeout_is_kill}

    def wait(self, deadline: datetime | None) -> Wait:
        on_success: TriggerEvent | None = None
        if self.kwargs.get("end_from_trigger"):
            on_success = TaskSuccessEvent()
        elif self.type.endswith(".DateTimeTrigger") and "moment" in self.kwargs:
            on_success = TriggerEvent(self.kwargs["moment"])
        wait = super().wait(deadline)
        return Wait(wait.key, wait.deadline, True, self.timeout_is_kill, on_success)

    def require_reroute(self) -> None:
        if not settings.reroutes(self.deferral.dag_id):
            raise NotServed("[triggerd] reroute is off for this DAG")

    def handed_back(self, reason: str) -> "HandedBackTrigger":
        return HandedBackTrigger(self.type, self.kwargs, reason)

    def _spec_for(self, catalog: Catalog) -> Spec:
        args = catalog.args_for(self.type, self.kwargs, dropped=self.options)
        return Spec(self.type, BaseSerialization.serialize(args))

    async def run(self) -> AsyncIterator[TriggerEvent]:
        try:
            self.require_reroute()
            result = await self._await_result(settings.fall_back_after())
        except Exception as reason:  # NotServed, or a fault of ours.
            fallback = self._fallback = self.handed_back(str(reason))
        else:
            yield result
            return
        # From here on only the stock trigger may stop or delete anything.
        _in_background(self._end_in_triggerd(_detach))
        async for event in _with_task_context(self, fallback).run():
            yield event

    async def on_kill(self) -> None:
        # Airflow also calls this when a bridge takes the row over, and that is no kill.
        if self._fallback and not await _ask_airflow(self.deferral.is_current):
            await self._fallback.on_kill()

    async def cleanup(self) -> None:
        if self._fallback:
            await self._fallback.cleanup()


class HandedBackTrigger(_Carrier):
    """Logs why a wait has left triggerd, and from then on is the stock trigger."""

    def __init__(self, type: str, kwargs: dict[str, Any], reason: str) -> None:
        super().__init__(type, kwargs)
        self.reason = reason
        self._stock: BaseTrigger | None = None

    def serialize(self) -> tuple[str, dict[str, Any]]:
        return self.classpath(), {"type": self.type, "kwargs": self.kwargs, "reason": self.reason}

    async def run(self) -> AsyncIterator[TriggerEvent]:
        self.log.warning("Running Airflow's own trigger: %s", self.reason)
        self._stock = _with_task_context(self, stock.load(self.type, self.kwargs))
        async for event in self._stock.run():
            yield event

    async def on_kill(self) -> None:
        if on_kill := getattr(self._stock, "on_kill", None):
            await on_kill()

    async def cleanup(self) -> None:
        if self._stock:
            await self._stock.cleanup()


def _with_task_context(outer: BaseTrigger, inner: BaseTrigger) -> BaseTrigger:
    """Gives `inner` what the triggerer has told `outer` about its task."""
    for name in ("task_instance", "trigger_id", "triggerer_job_id", "timeout_after"):
        if hasattr(outer, name):
            setattr(inner, name, getattr(outer, name))
    return inner


def _cancel(trigger_id: str) -> None:
    with settings.client() as client:
        client.cancel(trigger_id)


def _detach(trigger_id: str) -> None:
    with settings.client(via=DETACHING) as client:
        client.cancel(trigger_id, stop_job=False)


async def _ask_airflow(question: Callable[..., _T], *args: object) -> _T:
    # The triggerer has one channel to Airflow. After a cancel between a request and its response,
    # the next request would get that response.
    return await asyncio.shield(sync_to_async(question)(*args))


def _in_background(work: Coroutine[None, None, None]) -> None:
    """Lets `work` outlive the trigger that starts it."""

    def done(task: asyncio.Task[None]) -> None:
        _background.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.warning("Could not end a wait in triggerd: %s", error)

    task = asyncio.create_task(work)
    _background.add(task)
    task.add_done_callback(done)
