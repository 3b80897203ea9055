"""The cluster policy, which Airflow finds through the `airflow.policy` entry point.

It wraps methods of the task's class, not of the task: what runs is a copy of a plain task, or a
new instance for a mapped one. It does so even with `reroute` off, because a task that deferred
while it was on must still resume.
"""

import functools
from collections.abc import Callable
from typing import Any

import pluggy

from triggerd.airflow.support import fail_safe

# `airflow.policies.hookimpl`, without importing Airflow, which loads this module as it starts.
_hookimpl = pluggy.HookimplMarker("airflow.policy")
_wrapped: set[type] = set()


@_hookimpl
@fail_safe
def task_policy(task: Any) -> None:
    from triggerd.airflow import rerouting

    operator_class = task.operator_class
    if operator_class not in _wrapped:
        _wrapped.add(operator_class)
        # In this order, so that no failure leaves a task that is rerouted and cannot resume.
        _wrap_method(operator_class, "resume_execution", rerouting.resume)
        _wrap_method(operator_class, "execute", rerouting.execute)


def _wrap_method(owner: type[Any], name: str, around: Callable[..., Any]) -> None:
    own = vars(owner).get(name)

    @functools.wraps(getattr(owner, name))
    def wrapper(self: Any, *args: Any, **kwargs: Any) -> Any:
        method = own.__get__(self) if own else getattr(super(owner, self), name)
        # The task runner names its arguments. Other calls, such as a subclass's, pass through.
        if type(self) is owner and not args and "context" in kwargs:
            return around(self, method, **kwargs)
        return method(*args, **kwargs)

    setattr(owner, name, wrapper)
