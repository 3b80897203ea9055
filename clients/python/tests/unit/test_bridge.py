"""The bridge, stepped by hand, between Airflow's real tables and a stub daemon."""

import json
import time
from datetime import datetime, timedelta, timezone

import pytest
from airflow.jobs.job import Job, most_recent_job
from airflow.models import Trigger
from database import JOBS, TASKS, TRIGGERS
from sqlalchemy import delete, insert, select, update
from stock import CLASSPATH, JobTrigger

from triggerd.airflow import report, settings
from triggerd.airflow.bridge import daemon as daemon_module
from triggerd.airflow.bridge import relay, rows
from triggerd.airflow.bridge.job import BridgeJob, Replaced
from triggerd.airflow.bridge.relay import Relay
from triggerd.airflow.bridge.thread import BridgeThread
from triggerd.airflow.deferral import Deferral
from triggerd.airflow.triggers import ReroutedTrigger, TriggerdTrigger
from triggerd.airflow.wait import TRIGGER_ID, VERDICT

PAST = datetime.now(timezone.utc) - timedelta(hours=1)
FUTURE = PAST + timedelta(days=1)


def named(task, attempt=1):
    return Deferral("dag", "run", task, "-1", f"{task}-try-{attempt}", "first")


class Bridge:
    def __init__(self, database, daemon):
        self.database, self.daemon = database, daemon
        self.job = None
        self.restart()

    def restart(self):
        if self.job:
            self.job.end()
        self.job = BridgeJob()
        self.relay = Relay(self.job)

    def settle(self):
        for _ in range(6):
            self.relay.step()

    def defer(self, task="t", attempt=1, deadline=None, timeout_is_kill=False, **kwargs):
        labels = named(task, attempt).labels()
        trigger = ReroutedTrigger(labels, CLASSPATH, kwargs, {}, timeout_is_kill)
        return self.database.defer(task, trigger, deadline, next_kwargs={"n": 1})

    def launch(self, task="t", attempt=1, deadline=None):
        trigger = TriggerdTrigger(named(task, attempt).labels(), "launch", {}, {})
        self.database.defer(task, trigger, deadline)

    def wait(self, task="t", attempt=1):
        self.settle()
        return self.daemon.with_key(named(task, attempt).key)

    def event(self, task="t"):
        self.settle()
        row = self.database.task(task)
        assert (row.state, row.trigger_id, row.next_method) == ("scheduled", None, "finish")
        return row.next_kwargs["event"]

    def handed_back(self, task="t"):
        """Returns the reason."""
        self.settle()
        kind, kwargs, owner = self.database.trigger(task)
        assert (kind, kwargs["type"], owner) == ("HandedBackTrigger", CLASSPATH, None)
        assert self.database.task(task).state == "deferred"
        return kwargs["reason"]


@pytest.fixture
def bridge(database, daemon, monkeypatch):
    for name in ("_SCAN_SECONDS", "_MAX_SCAN_SECONDS", "_RETRY_SECONDS"):
        monkeypatch.setattr(relay, name, 0)
    monkeypatch.setattr(daemon_module, "_CATALOG_SECONDS", 0)
    monkeypatch.setattr(relay, "deployment_id", lambda _: "ours")
    return Bridge(database, daemon)


def test_waits_share_a_batch_and_one_refusal_spoils_no_other(bridge, daemon):
    for n in range(50):
        bridge.defer(f"t{n}", job=f"j{n}")
    bridge.defer("bad", job="invalid")
    bridge.settle()
    for n in range(50):
        daemon.fire(daemon.with_key(named(f"t{n}").key), payload=n)
    bridge.settle()

    assert [bridge.database.task(f"t{n}").next_kwargs["event"] for n in range(50)] == [*range(50)]
    assert "is not an id" in bridge.handed_back("bad")
    assert len(daemon.received("POST", "/batch")) == 1
    assert not daemon.unacknowledged


def test_a_resumed_task_keeps_its_kwargs_and_learns_whose_history_to_log(bridge, daemon):
    bridge.defer()
    daemon.fire(trigger := bridge.wait(), payload={"list": [1]})
    bridge.settle()

    expected = {"n": 1, "event": {"list": [1]}, TRIGGER_ID: trigger["id"]}
    assert bridge.database.task("t").next_kwargs == expected


def test_more_rows_than_a_batch_are_all_served(bridge, daemon, monkeypatch):
    monkeypatch.setattr(relay, "_BATCH", 4)
    for n in range(9):
        bridge.defer(f"t{n}")
    bridge.settle()
    for trigger in daemon.triggers.values():
        daemon.fire(trigger, payload="done")

    assert {bridge.event(f"t{n}") for n in range(9)} == {"done"}


def test_a_batch_that_is_too_large_is_split(bridge, daemon):
    too_large = (413, {"detail": "too large"})
    daemon.interfere = lambda request: too_large if "huge" in str(request.body) else None
    bridge.defer("small")
    bridge.defer("huge", job="huge")

    assert "too large" in bridge.handed_back("huge")
    assert bridge.wait("small")


def test_a_full_daemon_still_has_its_queue_read(bridge, daemon):
    bridge.defer("first")
    first = bridge.wait("first")
    daemon.interfere = lambda request: request.path.endswith("/batch") and (429, {"detail": "full"})
    bridge.defer("second")
    daemon.fire(first, payload="done")

    assert bridge.event("first") == "done"
    daemon.interfere = lambda _: None
    assert bridge.wait("second")


def test_an_event_is_acknowledged_only_once_its_task_is_resumed(bridge, daemon, monkeypatch):
    daemon.fire(daemon.register({"key": "another Airflow's", "labels": {}}))
    monkeypatch.setattr(relay, "_MIN_DEFERRAL_SECONDS", 3600)
    bridge.defer()
    daemon.fire(bridge.wait())
    bridge.settle()
    assert bridge.database.task("t").state == "deferred"
    assert list(daemon.unacknowledged) == [1, 2]

    monkeypatch.setattr(relay, "_MIN_DEFERRAL_SECONDS", 0)
    bridge.event()
    assert list(daemon.unacknowledged) == [1]


def test_an_event_that_the_long_poll_has_passed_comes_with_the_registration(bridge, daemon):
    daemon.fire(daemon.register({"key": named("t").key, "labels": {}}), payload="early")
    bridge.settle()
    bridge.defer()

    assert bridge.event() == "early"


def test_a_failure_is_marked_so_that_the_worker_cannot_let_it_pass(bridge, daemon):
    bridge.defer(end_from_trigger=True)
    daemon.fire(bridge.wait(), "failure", {"state": "ERROR"})

    assert bridge.event() == {
        VERDICT: "triggerd reports failure: The cloud's reason.",
        "payload": {"state": "ERROR"},
    }


@pytest.mark.parametrize(
    ("outcome", "payload", "reason"),
    [
        ("error", {"status": "error"}, "triggerd reports error: The cloud's reason."),
        ("success", {"matches": ["a"], "truncated": True}, "too large"),
    ],
)
def test_an_error_or_a_cut_list_goes_to_the_stock_trigger(bridge, daemon, outcome, payload, reason):
    bridge.defer(job="j")
    daemon.fire(bridge.wait(), outcome, payload)

    assert reason in bridge.handed_back()
    assert bridge.database.trigger("t")[1]["kwargs"] == {"job": "j"}
    assert not daemon.unacknowledged


def test_a_result_that_cannot_be_stored_holds_up_no_other(bridge, daemon, monkeypatch):
    def resumed(next_kwargs, event, trigger_id, real=rows._resumed):
        if event.payload == "poison":
            raise ValueError("unsupported Unicode escape sequence")
        return real(next_kwargs, event, trigger_id)

    monkeypatch.setattr(rows, "_resumed", resumed)
    for task in ("a", "poison", "b"):
        bridge.defer(task)
    for trigger in [bridge.wait(task) for task in ("a", "poison", "b")]:
        daemon.fire(trigger, payload=trigger["labels"]["task_id"])

    assert (bridge.event("a"), bridge.event("b")) == ("a", "b")
    assert "cannot store" in bridge.handed_back("poison")


def test_a_row_that_cannot_be_loaded_fails_only_its_own_task(bridge):
    broken = bridge.defer("broken")
    bridge.defer("sound")
    bridge.database.run(update(TRIGGERS).where(TRIGGERS.c.id == broken).values(kwargs="{}"))

    assert bridge.wait("sound")
    assert bridge.database.task("broken").next_method == "__fail__"


@pytest.mark.parametrize("state", [None, "failed", "success"])
def test_a_cleared_or_marked_task_cancels_its_wait(bridge, daemon, state):
    bridge.defer("killed")
    bridge.defer("other")
    killed, other = bridge.wait("killed"), bridge.wait("other")
    bridge.database.set_state("killed", state)
    bridge.settle()

    assert (killed["stop_job"], other["event"]) == ("by default", None)
    assert not daemon.unacknowledged


def test_a_row_whose_id_is_used_again_is_another_wait(bridge, daemon):
    row = bridge.defer("old")
    old = bridge.wait("old")
    bridge.database.run(delete(TASKS))
    bridge.database.run(delete(TRIGGERS))
    assert bridge.defer("new") == row
    daemon.fire(old, payload="old")
    daemon.fire(bridge.wait("new"), payload="new")

    assert bridge.event("new") == "new"


def test_a_cancel_outlasts_an_outage_even_if_the_wait_was_never_registered(bridge, daemon):
    bridge.defer("early")
    bridge.settle()
    daemon.down = True
    bridge.defer("late")
    bridge.launch("unlaunched")
    bridge.settle()
    for task in ("early", "late", "unlaunched"):
        bridge.database.set_state(task, None)
    bridge.settle()
    daemon.down = False

    assert bridge.wait("early")["stop_job"] == bridge.wait("late")["stop_job"] == "by default"
    assert not bridge.wait("unlaunched")


def test_a_late_cancel_spares_a_job_that_the_next_try_has_adopted(bridge, daemon):
    bridge.defer(job="j")
    first = bridge.wait()
    daemon.down = True
    bridge.defer(attempt=2, job="j")
    bridge.settle()
    daemon.down = False

    assert bridge.wait(attempt=2)["event"] is None
    assert first["stop_job"] is False


def test_every_try_of_an_operator_names_the_same_task(bridge):
    bridge.launch()
    bridge.launch("other")
    first = bridge.wait()
    bridge.launch(attempt=2)

    assert bridge.wait(attempt=2)["try_of"] == first["try_of"] != bridge.wait("other")["try_of"]
    assert first["stop_job"] == "by default"


def test_a_timeout_is_left_to_airflow_and_to_the_daemons_own_deadline(bridge, daemon):
    bridge.defer("airflow first", deadline=PAST)
    bridge.defer("daemon first", deadline=PAST)
    daemon.fire(bridge.wait("daemon first"), "timeout")
    trigger = bridge.wait("airflow first")
    bridge.database.set_state("airflow first", "scheduled")
    bridge.settle()
    daemon.fire(trigger, "timeout")
    bridge.settle()

    assert trigger["timeout"] == 1
    assert bridge.database.task("daemon first").state == "deferred"
    assert not daemon.received("POST", "/cancel")
    assert not daemon.unacknowledged


def test_a_timeout_stops_the_job_where_the_stock_trigger_would(bridge):
    bridge.defer(deadline=PAST, timeout_is_kill=True)
    trigger = bridge.wait()
    bridge.database.set_state("t", "scheduled")
    bridge.settle()

    assert (trigger["timeout"], trigger["stop_job"]) == (None, "by default")


def test_nothing_is_launched_for_a_task_that_has_already_ended(bridge):
    bridge.launch("ended")
    bridge.database.set_state("ended", "failed")
    bridge.launch("expired", deadline=PAST)
    bridge.launch("live", deadline=FUTURE)

    assert [bool(bridge.wait(task)) for task in ("ended", "expired", "live")] == [0, 0, 1]


def test_a_short_outage_means_keep_waiting(bridge, daemon):
    daemon.down = True
    bridge.defer()
    bridge.settle()
    daemon.down = False
    daemon.fire(bridge.wait(), payload="from triggerd")

    assert bridge.event() == "from triggerd"


def test_a_long_outage_runs_the_stock_trigger_and_only_that_may_stop_the_job(bridge, daemon):
    bridge.defer()
    bridge.launch("direct")
    trigger, launch = bridge.wait(), bridge.wait("direct")
    daemon.down, bridge.relay._fall_back_after = True, 0
    assert "unavailable" in bridge.handed_back()

    daemon.down = False
    daemon.fire(launch)
    assert bridge.event("direct")["outcome"] == "success"
    assert trigger["stop_job"] is False
    assert not daemon.unacknowledged


def test_what_triggerd_never_served_does_not_sit_out_its_absence(bridge, daemon):
    bridge.defer("known")
    bridge.settle()
    daemon.down = True
    bridge.defer(novelty=1)

    assert "does not know novelty" in bridge.handed_back()


@pytest.mark.parametrize("via", ["cli", "airflow-detach"])
def test_a_persons_cancel_fails_the_task_and_our_own_does_not(bridge, daemon, via):
    bridge.defer()
    trigger = bridge.wait()
    trigger["cancelled_by"] = {"via": via}
    daemon.fire(trigger, "cancelled")

    if via == "cli":
        assert "cancelled" in bridge.event()[VERDICT]
    else:
        assert "took this wait back" in bridge.handed_back()


def test_the_way_back_takes_the_wait_from_triggerd_and_leaves_the_job(bridge, monkeypatch):
    bridge.defer()
    trigger = bridge.wait()
    monkeypatch.delenv("AIRFLOW__TRIGGERD__REROUTE")
    bridge.restart()

    assert "reroute is off" in bridge.handed_back()
    assert trigger["stop_job"] is False


def test_a_new_leader_cancels_nothing_and_finds_what_fired_meanwhile(bridge, daemon, monkeypatch):
    monkeypatch.setattr(relay, "_BATCH", 1)
    bridge.defer("waiting")
    bridge.launch("fired")
    fired = bridge.wait("fired")
    bridge.restart()
    daemon.fire(fired, payload="done")
    bridge.relay.step()
    assert daemon.unacknowledged

    assert bridge.event("fired")["payload"] == "done"
    assert bridge.database.trigger("waiting")[2] == bridge.job.id
    assert (len(daemon.triggers), daemon.received("POST", "/cancel")) == (2, [])


def test_a_wait_that_the_daemon_has_lost_is_never_launched_again(bridge, daemon):
    bridge.launch("direct")
    bridge.defer("rerouted")
    bridge.defer("stolen")
    daemon.fire(stolen := bridge.wait("stolen"), payload="acknowledged by a stranger")
    daemon.triggers, daemon.unacknowledged = {stolen["id"]: stolen}, {}
    daemon.down = True
    bridge.settle()
    daemon.down = False

    assert "no longer has" in bridge.event("direct")["message"]
    assert "no longer has" in bridge.handed_back("rerouted")
    assert bridge.event("stolen") == "acknowledged by a stranger"
    assert len(daemon.triggers) == 1


def test_strays_are_cleared_and_only_an_operators_job_is_stopped(bridge, daemon):
    def left_behind(deferral, type="job", deployment="ours"):
        labels = deferral.labels() | {"deployment": deployment}
        spec = {"key": deferral.key, "type": type, "labels": labels, "context": labels}
        return daemon.register(spec)

    bridge.defer("cleared", attempt=2)
    daemon.fire(left_behind(named("done")))
    daemon.fire(theirs := left_behind(named("fired"), deployment="theirs"))
    waits = {
        "failed": left_behind(named("failed")),
        "launched": left_behind(named("launched"), type="launch"),
        "first try": left_behind(named("cleared", attempt=1)),
        "second try": left_behind(named("cleared", attempt=2)),
        "another Airflow's": left_behind(named("theirs"), deployment="theirs"),
        "a person's retry": left_behind(named("retried"), type="launch"),
    }
    waits["a person's retry"]["retry_of"] = "id-0"
    bridge.settle()

    assert list(daemon.unacknowledged.values()) == [theirs["event"]]
    assert {name: wait.get("stop_job") for name, wait in waits.items()} == {
        "failed": False,
        "launched": "by default",
        "first try": False,
        "second try": None,
        "another Airflow's": None,
        "a person's retry": None,
    }


def triggerer_job(database, heartbeat):
    values = {"job_type": "TriggererJob", "state": "running", "latest_heartbeat": heartbeat}
    return database.run(insert(JOBS).values(**values)).inserted_primary_key[0]


def test_a_triggerer_takes_the_rows_only_when_the_bridge_has_gone(bridge, database):
    triggerer = triggerer_job(database, FUTURE)
    row = bridge.defer()
    Trigger.assign_unassigned(triggerer, 10, 30)
    assert Trigger.ids_for_triggerer(triggerer) == [row]

    bridge.settle()
    Trigger.assign_unassigned(triggerer, 10, 30)
    assert Trigger.ids_for_triggerer(triggerer) == []

    database.run(update(JOBS).where(JOBS.c.id == bridge.job.id).values(latest_heartbeat=PAST))
    Trigger.assign_unassigned(triggerer, 10, 30)
    assert Trigger.ids_for_triggerer(triggerer) == [row]


def test_the_bridge_does_not_pass_for_a_healthy_triggerer(bridge, database):
    assert not most_recent_job("TriggererJob").is_alive()

    dead = triggerer_job(database, PAST)
    assert most_recent_job("TriggererJob").id == dead
    assert database.run(select(Job.id).where(Job.state == "running")) == [(dead,)]


def test_the_oldest_live_bridge_leads_and_a_late_one_cannot_come_back(bridge, database):
    second = BridgeJob()
    assert (bridge.job.leads, second.leads) == (True, False)

    database.run(update(JOBS).where(JOBS.c.id == bridge.job.id).values(latest_heartbeat=PAST))
    second.beat()
    assert second.leads
    with pytest.raises(Replaced):
        bridge.job.beat()


@pytest.fixture
def thread(database, daemon, monkeypatch):
    monkeypatch.setattr(Trigger, "get_sorted_triggers", Trigger.get_sorted_triggers)
    thread = BridgeThread()
    thread.start_with_triggerer()
    yield thread
    thread.stop()


def test_a_triggerer_starts_the_bridge_and_never_picks_our_rows(thread, database, daemon):
    database.defer("ours", ReroutedTrigger(named("ours").labels(), CLASSPATH, {}, {}))
    stock = database.defer("stock", JobTrigger())
    triggerer = triggerer_job(database, FUTURE)
    Trigger.assign_unassigned(triggerer, 10, 30)
    assert Trigger.ids_for_triggerer(triggerer) == [stock]

    while not daemon.triggers:
        assert thread.is_alive()
        time.sleep(0.01)
    thread.stop()
    thread.join()
    assert database.run(select(JOBS.c.id).where(JOBS.c.end_date.is_(None))) == [(triggerer,)]


def test_without_the_expected_schema_the_triggerer_runs_our_rows(thread, database, monkeypatch):
    monkeypatch.setattr(rows, "_resumed", lambda *_: {"state": "resumed"})
    row = database.defer("ours", ReroutedTrigger(named("ours").labels(), CLASSPATH, {}, {}))
    triggerer = triggerer_job(database, FUTURE)
    Trigger.assign_unassigned(triggerer, 10, 30)
    thread.join()

    assert Trigger.ids_for_triggerer(triggerer) == [row]
    assert database.run(select(JOBS.c.id)) == [(triggerer,)]


def test_the_report_says_where_each_task_waits_and_why(bridge, database, capsys, monkeypatch):
    bridge.defer("a rerouted")
    bridge.defer("b refused", job="invalid")
    bridge.settle()
    database.defer("c unknown", JobTrigger("other.Trigger", password="hunter2"))
    database.defer("d from its trigger", JobTrigger())

    report.main(["report", "--json"])
    output = capsys.readouterr()
    tasks = [json.loads(line) for line in output.out.splitlines() if line.startswith("{")]
    assert [task["waits_in"] for task in tasks] == ["triggerd", "airflow", "airflow", "airflow"]
    assert tasks[0]["reason"] == ""
    assert tasks[1]["reason"].startswith("handed back: triggerd refused it")
    assert tasks[2]["reason"] == "triggerd has no type for other.Trigger"
    assert "started from its trigger" in tasks[3]["reason"]
    assert "1 of 4 deferred tasks wait in triggerd." in output.err
    assert "hunter2" not in output.out

    monkeypatch.setattr(settings, "reroutes", lambda _: False)
    report.main(["report", "--dag", "dag"])
    assert "c unknown\t-1\tairflow\tother.Trigger\t[triggerd] reroute is off" in (
        capsys.readouterr().out
    )
