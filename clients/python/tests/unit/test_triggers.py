"""Our triggers where no bridge serves them, run as a triggerer runs them, on a stub daemon."""

import asyncio
import functools
from datetime import datetime, timedelta, timezone

import pytest
from airflow.triggers.base import TaskSuccessEvent
from stock import CLASSPATH, JobTrigger

from triggerd.airflow import triggers
from triggerd.airflow.deferral import Deferral
from triggerd.airflow.triggers import HandedBackTrigger, ReroutedTrigger, TriggerdTrigger
from triggerd.airflow.wait import VERDICT

PAST = datetime.now(timezone.utc) - timedelta(hours=1)


@pytest.fixture(autouse=True)
def states(monkeypatch, daemon):
    """Tasks are deferred until a test says otherwise."""
    states = {}

    def is_current(deferral):
        return states.get(deferral.task_id, "deferred") == "deferred"

    monkeypatch.setattr(Deferral, "is_current", is_current)
    monkeypatch.setattr(triggers, "deployment_id", lambda _: "ours")
    monkeypatch.setattr(triggers, "_POLL_SECONDS", 0.01)
    monkeypatch.setattr(triggers, "_background", set())
    monkeypatch.setattr(JobTrigger, "calls", [])
    return states


def in_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), 60))

    return run


async def until(condition):
    while not (result := condition()):
        await asyncio.sleep(0.005)
    return result


def named(task):
    return Deferral("dag", "run", task, "-1", f"{task}-try-1", "first")


class Running:
    def __init__(self, task="t", kind=ReroutedTrigger, type=CLASSPATH, deadline=None, **kwargs):
        self.key = named(task).key
        self.trigger = kind(named(task).labels(), type, kwargs, {})
        self.trigger.trigger_id, self.trigger.timeout_after = 1, deadline
        self.task = asyncio.create_task(self._events())

    async def _events(self):
        return [event async for event in self.trigger.run()]

    async def registered(self, daemon):
        return await until(lambda: daemon.with_key(self.key))

    async def payload(self):
        [event] = await self.task
        return event.payload

    async def cancel(self):
        self.task.cancel()
        await asyncio.wait([self.task])


async def released():
    await asyncio.sleep(2 * triggers._POLL_SECONDS)  # The loop runs its timers in order.
    await until(lambda: not triggers._background)


@in_loop
async def test_a_trigger_that_runs_twice_is_one_wait(daemon):
    first, second = Running(), Running()
    daemon.fire(await first.registered(daemon), payload="done")

    assert await first.payload() == await second.payload() == "done"
    assert (len(daemon.triggers), daemon.unacknowledged) == (1, {})


@in_loop
async def test_the_outcome_decides_what_airflow_is_told(daemon):
    passing, failing = Running("a", end_from_trigger=True), Running("b", end_from_trigger=True)
    daemon.fire(await passing.registered(daemon))
    daemon.fire(await failing.registered(daemon), "failure", {"state": "ERROR"})

    assert await passing.task == [TaskSuccessEvent()]
    assert await failing.payload() == {
        VERDICT: "triggerd reports failure: The cloud's reason.",
        "payload": {"state": "ERROR"},
    }


@pytest.mark.parametrize(("outcome", "payload"), [("error", {}), ("success", {"truncated": True})])
@in_loop
async def test_an_error_or_a_cut_list_goes_to_the_stock_trigger(daemon, outcome, payload):
    running = Running(job="j")
    daemon.fire(await running.registered(daemon), outcome, payload)

    assert await running.payload() == {"stock": {"job": "j"}}


@in_loop
async def test_a_refusal_or_a_fault_of_ours_goes_to_the_stock_trigger(monkeypatch):
    assert await Running(job="invalid").payload() == {"stock": {"job": "invalid"}}

    monkeypatch.setattr(triggers, "deployment_id", None)
    assert await Running().payload() == {"stock": {}}


@pytest.mark.parametrize(
    ("state", "stop_job"), [("deferred", None), (None, "by default"), ("failed", "by default")]
)
@in_loop
async def test_a_cancelled_trigger_cancels_unless_it_was_handed_over(
    daemon, states, state, stop_job
):
    running = Running()
    trigger = await running.registered(daemon)
    states["t"] = state
    await running.cancel()
    await released()

    assert trigger.get("stop_job") == stop_job
    assert not daemon.unacknowledged


def test_a_shutdown_cancels_nothing_whatever_the_task_state(daemon, states):
    async def wait_and_shut_down():
        await Running().registered(daemon)
        states["t"] = "failed"

    asyncio.run(wait_and_shut_down())

    assert not daemon.received("POST", "/cancel")


@in_loop
async def test_a_cancel_outlasts_an_outage(daemon, states):
    running = Running()
    trigger = await running.registered(daemon)
    daemon.down, states["t"] = True, None
    await running.cancel()
    await until(lambda: len(daemon.received("GET", "/triggers")) > 2)
    daemon.down = False
    await released()

    assert trigger["stop_job"] == "by default"


@in_loop
async def test_a_timeout_is_left_to_airflow_and_to_the_daemons_own_deadline(daemon, states):
    running = Running(deadline=PAST)
    trigger = await running.registered(daemon)
    states["t"] = "scheduled"
    await running.cancel()
    await until(lambda: daemon.received("GET", "/triggers"))
    daemon.fire(trigger, "timeout")
    await released()

    assert trigger["timeout"] == 1
    assert not daemon.received("POST", "/cancel")


@in_loop
async def test_a_short_outage_means_keep_waiting(daemon):
    daemon.down = True
    running = Running()
    await until(lambda: len(daemon.received("GET", "/types")) > 3)
    daemon.down = False
    daemon.fire(await running.registered(daemon), payload="from triggerd")

    assert await running.payload() == "from triggerd"


@in_loop
async def test_a_long_outage_runs_the_stock_trigger_and_only_that_may_stop_the_job(
    daemon, monkeypatch
):
    monkeypatch.setattr(triggers.settings, "fall_back_after", lambda: 2)
    running, direct = Running(job="j"), Running("direct", TriggerdTrigger, "launch")
    trigger, launch = await running.registered(daemon), await direct.registered(daemon)
    daemon.down = True
    assert await running.payload() == {"stock": {"job": "j"}}

    daemon.down = False
    daemon.fire(launch)
    assert (await direct.payload())["outcome"] == "success"
    await released()
    assert trigger["stop_job"] is False
    # Run again, as after a restart, it finds its wait cancelled and must not fail the task for it.
    assert await Running(job="j").payload() == {"stock": {"job": "j"}}


@in_loop
async def test_a_persons_cancel_fails_the_task(daemon):
    running = Running()
    daemon.fire(await running.registered(daemon), "cancelled")

    assert "cancelled" in (await running.payload())[VERDICT]


@in_loop
async def test_the_way_back_takes_the_wait_from_triggerd_and_leaves_the_job(daemon, monkeypatch):
    trigger = daemon.register({"key": named("t").key, "labels": {}})
    monkeypatch.delenv("AIRFLOW__TRIGGERD__REROUTE")

    assert await Running().payload() == {"stock": {}}
    await released()
    assert trigger["stop_job"] is False


@in_loop
async def test_the_way_back_needs_no_daemon(monkeypatch):
    monkeypatch.delenv("AIRFLOW__TRIGGERD__URL")

    assert await Running().payload() == {"stock": {}}


@in_loop
async def test_a_connection_that_has_vanished_since_the_deferral_stays_with_airflow(daemon):
    daemon.connections = []

    assert await Running().payload() == {"stock": {}}
    assert not daemon.triggers


@in_loop
async def test_a_connection_in_a_secrets_manager_is_looked_up(daemon):
    daemon.connections, daemon.secrets = [], daemon.connections

    await Running().registered(daemon)
    assert len(daemon.triggers) == 1


@in_loop
async def test_a_wait_that_the_daemon_has_lost_is_never_launched_again(daemon):
    running = Running("t", TriggerdTrigger, "launch")
    await running.registered(daemon)
    daemon.triggers.clear()

    assert "no longer has" in (await running.payload())["message"]
    assert not daemon.triggers


@in_loop
async def test_nothing_is_launched_for_a_task_that_has_already_ended(daemon, states):
    states["ended"] = "failed"
    ended, live = (Running(task, TriggerdTrigger, "launch") for task in ("ended", "live"))
    await live.registered(daemon)

    assert not daemon.with_key(ended.key)


@pytest.mark.parametrize(
    ("state", "calls"), [("failed", ["on_kill", "cleanup"]), ("deferred", ["cleanup"])]
)
@in_loop
async def test_on_kill_reaches_a_stock_trigger_unless_the_row_was_only_taken_over(
    states, state, calls
):
    running = Running(job="invalid")
    await running.task
    states["t"] = state
    await running.trigger.on_kill()
    await running.trigger.cleanup()

    assert JobTrigger.calls == calls


@in_loop
async def test_a_handed_back_trigger_is_the_stock_one():
    trigger = HandedBackTrigger(**HandedBackTrigger(CLASSPATH, {"job": "j"}, "why").serialize()[1])
    trigger.trigger_id = 7

    assert [event.payload async for event in trigger.run()] == [{"stock": {"job": "j"}}]
    await trigger.on_kill()
    assert (trigger._stock.trigger_id, JobTrigger.calls) == (7, ["on_kill"])
