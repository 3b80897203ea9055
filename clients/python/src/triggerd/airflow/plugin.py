"""Starts the bridge inside each triggerer, so that it needs no process of its own."""

import sys
from typing import Any

from airflow.listeners import hookimpl
from airflow.plugins_manager import AirflowPlugin

from triggerd.airflow.support import fail_safe

_thread: Any = None


@hookimpl
@fail_safe
def on_starting(component: object) -> None:
    global _thread
    from triggerd.airflow import settings

    if _thread is None and settings.url():
        from triggerd.airflow.bridge.thread import BridgeThread

        _thread = BridgeThread()
        _thread.start_with_triggerer()


@hookimpl
@fail_safe
def before_stopping(component: object) -> None:
    if _thread:
        _thread.stop()


def _in_triggerer() -> bool:
    return sys.argv[1:2] == ["triggerer"] or "airflow.cli.commands.triggerer_command" in sys.modules


class TriggerdPlugin(AirflowPlugin):
    name = "triggerd"
    # A process that has any listener refuses to import a DAG that uses `end_from_trigger`.
    listeners = [sys.modules[__name__]] if _in_triggerer() else []
