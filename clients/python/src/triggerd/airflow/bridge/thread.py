"""The bridge's life inside a triggerer."""

import functools
import gc
import threading
import time
from typing import Any

from airflow.models import Trigger

from triggerd.airflow.bridge import rows
from triggerd.airflow.bridge.job import BridgeJob, Replaced
from triggerd.airflow.bridge.relay import Relay
from triggerd.airflow.support import log

_PAUSE_SECONDS = 1.0
_START_SECONDS = _STOP_SECONDS = 5.0
_FIRST_RESTART_SECONDS, _LAST_RESTART_SECONDS = 1.0, 60.0


class BridgeThread(threading.Thread):
    """Heartbeats from the thread that does the work, so that a bridge that hangs loses its rows."""

    def __init__(self) -> None:
        super().__init__(name="triggerd-bridge", daemon=True)
        self._stopping = threading.Event()
        self._job: BridgeJob | None = None
        self._ready = threading.Event()

    def start_with_triggerer(self) -> None:
        """Hooks the query by which a triggerer picks new triggers, and starts at its first use.

        Only a triggerer runs that query, and only once it has forked its children. The hook keeps
        the triggerer from picking our rows in the moment before the leader claims them.
        """
        pick = Trigger.get_sorted_triggers

        @functools.wraps(pick)
        def pick_others(*args: Any, **kwargs: Any) -> Any:
            if self.ident is None:
                # The bridge's work sets off full collections, which would write to every object and
                # so copy the pages that the triggerer shares with its child.
                gc.freeze()
                self.start()
                self._ready.wait(_START_SECONDS)
            picked = pick(*args, **kwargs)
            if not (picked and self._job and self._job.fresh and "session" in kwargs):
                return picked
            ours = rows.ours_among([each[0] for each in picked], kwargs["session"])
            return [each for each in picked if each[0] not in ours]

        Trigger.get_sorted_triggers = staticmethod(pick_others)  # type: ignore[method-assign]

    def stop(self) -> None:
        self._stopping.set()
        if self.is_alive():
            self.join(_STOP_SECONDS)

    def run(self) -> None:
        try:
            rows.check()
        except Exception as error:
            log.warning("Our triggers will run in the triggerer, without the bridge: %r", error)
            self._ready.set()
            return
        pause = _FIRST_RESTART_SECONDS
        while not self._stopping.is_set():
            began = time.monotonic()
            try:
                self._serve()
            except Replaced:
                log.warning("The bridge's heartbeat was late, and another has taken over")
            except Exception:
                # The pause doubles while it keeps failing. Meanwhile the triggerer runs our rows.
                lasted = time.monotonic() - began > _LAST_RESTART_SECONDS
                pause = _FIRST_RESTART_SECONDS if lasted else min(2 * pause, _LAST_RESTART_SECONDS)
                log.exception("The bridge has failed, and starts again in %.0f s", pause)
                self._stopping.wait(pause)

    def _serve(self) -> None:
        """One job's life. A failure ends the job, which frees its rows at once."""
        job = self._job = BridgeJob()
        self._ready.set()
        try:
            while not job.leads and not self._stopping.wait(_PAUSE_SECONDS):
                job.beat_if_due()
            if job.leads:
                log.info("The bridge to triggerd leads, as job %s", job.id)
                relay = Relay(job)
                while not self._stopping.is_set():
                    self._stopping.wait(relay.step())
        finally:
            self._job = None
            job.end()
