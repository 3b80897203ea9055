"""Runs any triggerd type or operator from a DAG."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from triggerd import Unavailable
from triggerd.airflow import settings, task_log
from triggerd.airflow.compat import AirflowException, AirflowFailException, BaseOperator, Context
from triggerd.airflow.deferral import Deferral
from triggerd.airflow.triggers import TriggerdTrigger
from triggerd.airflow.wait import is_truncated


class TriggerdOperator(BaseOperator):
    """Defers until triggerd has finished, and returns the payload. Fails unless that is a success.

    :param trigger_type: a name from `triggerd types`, such as `dataflow.job_status` (templated)
    :param trigger_args: that type's args (templated)
    :param timeout: how long to wait, as a timedelta or in seconds; `execution_timeout` by default
    :param labels: text to find the trigger by, stored in the clear (templated)
    :param properties: the trigger's own `errors.*`, `stopping.timeout` and `debug` settings
    :param allow_truncated: whether to return a payload whose list was cut, and not to fail
    """

    template_fields: Sequence[str] = ("trigger_type", "trigger_args", "labels")
    template_fields_renderers = {"trigger_args": "json"}  # noqa: RUF012

    def __init__(
        self,
        *,
        trigger_type: str,
        trigger_args: dict[str, Any],
        timeout: timedelta | float | None = None,
        labels: dict[str, str] | None = None,
        properties: dict[str, str] | None = None,
        allow_truncated: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.trigger_type = trigger_type
        self.trigger_args = trigger_args
        self.timeout = timeout
        self.labels = labels or {}
        self.properties = properties or {}
        self.allow_truncated = allow_truncated

    def execute(self, context: Context) -> None:
        options = {"labels": self.labels, "properties": self.properties}
        deferral = Deferral.begin(context).labels()
        trigger = TriggerdTrigger(deferral, self.trigger_type, self.trigger_args, options)
        # Only a check. The triggerer registers, once Airflow has stored the key.
        try:
            with settings.client() as client:
                client.dry_run(trigger.spec())
        except Unavailable as error:
            self.log.warning("The task will wait for triggerd to come back: %s", error)
        timeout = self.execution_timeout if self.timeout is None else self.timeout
        if timeout is not None and not isinstance(timeout, timedelta):
            timeout = timedelta(seconds=timeout)  # Airflow 2 takes no number.
        task_log.link(self.log, trigger.deferral)
        self.defer(trigger=trigger, method_name="execute_complete", timeout=timeout)

    def execute_complete(self, context: Context, event: dict[str, Any]) -> Any:
        if event["outcome"] != "success":
            raise AirflowException(f"triggerd reports {event['outcome']}: {event['message']}")
        self.log.info("%s", event["message"])
        if is_truncated(event["payload"]) and not self.allow_truncated:
            # Without a retry, which would do the work again and be cut again.
            raise AirflowFailException(
                "The wait succeeded, but its result is too large to be given whole."
                " Narrow it, or accept a part with allow_truncated=True."
            )
        return event["payload"]
