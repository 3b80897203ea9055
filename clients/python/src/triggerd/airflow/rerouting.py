"""The worker's side: swaps a stock trigger for ours, and fails a task whose wait failed."""

import contextlib
from collections.abc import Callable
from datetime import datetime, timezone
from typing import Any

from airflow.triggers.base import BaseTrigger

from triggerd import Refused, Unavailable
from triggerd.airflow import settings, stock, task_log
from triggerd.airflow.catalog import Catalog, NotServed
from triggerd.airflow.compat import BaseOperator, Context, TaskDeferred
from triggerd.airflow.deferral import Deferral
from triggerd.airflow.triggers import ReroutedTrigger, TriggerdTrigger
from triggerd.airflow.wait import TRIGGER_ID, VERDICT

_FAIL = "__fail__"
"""The method by which Airflow fails a task for its trigger. It respects retries and `soft_fail`."""


def execute(
    operator: BaseOperator, method: Callable[..., Any], /, context: Context, **kwargs: Any
) -> Any:
    """Runs a method of the operator, and reroutes the deferral that it may end in."""
    began = datetime.now(timezone.utc)
    try:
        return method(context=context, **kwargs)
    except TaskDeferred as deferred:
        try:
            ours = isinstance(deferred.trigger, TriggerdTrigger)
            if not ours and settings.reroutes(operator.dag_id):
                deferred.trigger = _reroute(operator, deferred.trigger, context, began)
        except Exception as reason:  # The job may be running, so no fault of ours may fail it.
            expected = isinstance(reason, NotServed | Refused | ValueError)
            operator.log.warning(
                "Staying with Airflow's own trigger: %s", reason if expected else repr(reason)
            )
        raise


def resume(
    operator: BaseOperator,
    method: Callable[..., Any],
    /,
    next_method: str,
    next_kwargs: dict[str, Any] | None,
    context: Context,
) -> Any:
    """Resumes the operator with its payload, and then fails it unless the wait succeeded."""
    kwargs = dict(next_kwargs or {})
    if trigger_id := kwargs.pop(TRIGGER_ID, None):
        task_log.copy_history(operator.log, trigger_id)
    event = kwargs.get("event")
    if not (isinstance(event, dict) and VERDICT in event):
        return execute(operator, method, context, next_method=next_method, next_kwargs=kwargs)
    operator.log.error("%s", event[VERDICT])
    if event["payload"] is not None:
        with contextlib.suppress(TaskDeferred):
            method(next_method, {**kwargs, "event": event["payload"]}, context)
    return method(_FAIL, {"error": event[VERDICT]}, context)


def _reroute(
    operator: BaseOperator, trigger: BaseTrigger, context: Context, began: datetime
) -> BaseTrigger:
    classpath, kwargs = stock.serialize(operator, trigger)
    try:
        with settings.client() as client:
            Catalog(client).args_for(classpath, kwargs, {})
    except Unavailable as error:
        operator.log.warning("The triggerer will decide where this task waits: %s", error)
    rerouted = ReroutedTrigger(
        Deferral.begin(context).labels(),
        classpath,
        kwargs,
        stock.dropped_args(operator, trigger, began),
        stock.takes_timeout_for_kill(classpath, trigger),
    )
    task_log.link(operator.log, rerouted.deferral)
    return rerouted
