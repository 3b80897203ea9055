"""Keeps the package from harming an Airflow that it was not made for."""

import functools
import logging
import re
from collections.abc import Callable
from typing import ParamSpec

OLDEST, NEWEST = (2, 10), (3, 3)

_P = ParamSpec("_P")
log = logging.getLogger("airflow.triggerd")


def airflow_version() -> tuple[int, ...]:
    """The major and the minor number."""
    from airflow import __version__

    return tuple(int(number) for number in re.findall(r"\d+", __version__)[:2])


def fail_safe(hook: Callable[_P, None]) -> Callable[_P, None]:
    """For a hook that Airflow calls: on another version, or on a failure, it only warns, once."""

    @functools.wraps(hook)
    def guarded(*args: _P.args, **kwargs: _P.kwargs) -> None:
        try:
            if not OLDEST <= airflow_version() <= NEWEST:
                raise RuntimeError("it supports Airflow {}.{} to {}.{}".format(*OLDEST, *NEWEST))
            hook(*args, **kwargs)
        except Exception as error:
            warn_once(f"triggerd-client does nothing here: {error}")

    return guarded


@functools.cache
def warn_once(message: str) -> None:
    log.warning("%s", message)
