"""One Airflow serves every test, and each leaves it with a daemon and one triggerer running."""

import json
import re
import signal
import time

import pytest
from cloud import OBJECTS, Cloud
from rig import AIRFLOW_2, Rig, Task

from triggerd import Spec

FOREIGN = {"run_id": "foreign"}
STOCK = "The stock trigger is polling"
PLAIN_TASKS = (
    "SELECT string_agg(task_id, ',') FROM task_instance WHERE dag_id = 'tour' AND map_index < 0"
)


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with Cloud() as cloud:
        rig = Rig(tmp_path_factory.mktemp("airflow"), cloud)
        try:
            rig.set_up()
            yield rig
        finally:
            rig.tear_down()


@pytest.fixture(scope="module")
def tour(rig):
    """Runs the DAG `tour`, and gives its tasks by name."""

    def task(name, index=-1):
        return Task(rig, "tour", "tour", name, index)

    rig.run("tour", "tour")
    for index in (0, 1):
        task("mapped", index).deferred()
    for name in rig.sql(PLAIN_TASKS).split(","):
        task(name).deferred()
    rig.cloud.states |= dict.fromkeys(("mapped-0", "mapped-1", "twice", "stock", "denied"), "DONE")
    rig.cloud.states |= {"failure": "FAILED", "updated": "ERROR", "site": "up"}
    rig.cloud.states |= {"glue": "SUCCEEDED", "s-1": "COMPLETED"}
    task("twice").deferred(times=2)
    rig.cloud.states["twice-again"] = "DONE"
    return task


def outcomes(task):
    return [wait.event and wait.event.outcome for wait in task.waits()]


def unacknowledged(rig):
    return {event.context["run_id"] for event in rig.triggerd.events("airflow", limit=1000)}


@pytest.mark.parametrize(
    ("name", "index", "result"),
    [
        ("moment", -1, "datetime"),
        ("mapped", 0, "mapped-0"),
        ("mapped", 1, "mapped-1"),
        ("glue", -1, "jr_1"),
        ("emr", -1, "success"),
        ("http", -1, True),
    ],
)
def test_a_stock_method_resumes_with_the_payload_that_it_expects(tour, name, index, result):
    task = tour(name, index)

    assert task.result() == result
    assert outcomes(task) == ["success"]
    assert not task.ran_in_a_triggerer()


def test_the_history_appears_in_the_task_log(rig, tour):
    task = tour("glue")
    task.end()
    history = rig.triggerd.history(task.waits()[0].id)

    assert f"Waiting in triggerd: {rig.daemon_url}/#/triggers?q=airflow" in task.log()
    assert len(history) > 1
    assert all(f"triggerd {entry.at} {entry.kind}" in task.log() for entry in history)


def test_end_from_trigger_needs_no_second_worker(tour):
    task = tour("end_from_trigger")

    assert task.end() == "success"
    assert outcomes(task) == ["success"]
    assert task.log().count("Starting attempt" if AIRFLOW_2 else "Filling up the DagBag") == 1


def test_a_second_deferral_is_a_second_wait(tour):
    assert tour("twice").result() == "twice-again"
    assert outcomes(tour("twice")) == ["success", "success"]


def test_a_timeout_is_airflows_own_and_leaves_the_job_running(rig, tour):
    if not AIRFLOW_2:
        assert tour("time").end() == "failed"
        assert "AirflowSensorTimeout" in tour("time").log()
    assert tour("timeout").end() == "failed"
    assert ("execution timeout" if AIRFLOW_2 else "TaskDeferralTimeout") in tour("timeout").log()
    rig.until(lambda: outcomes(tour("timeout")) == ["timeout"])
    assert rig.cloud.changes_to("timeout") == []


def test_a_timeout_cancels_a_query_as_the_stock_trigger_does(rig, tour):
    assert tour("query").end() == "failed"
    rig.until(lambda: outcomes(tour("query")) == ["cancelled"])
    assert rig.cloud.changes_to("query") == ["stop"]


def test_a_list_that_is_too_long_for_triggerd_arrives_whole(tour):
    assert tour("prefix").result() == OBJECTS


def test_a_gap_in_triggerds_permissions_does_not_fail_the_task(tour):
    assert tour("denied").result() == "denied"
    assert outcomes(tour("denied")) == ["error"]
    assert tour("denied").logged("Running Airflow's own trigger: triggerd reports error")


@pytest.mark.parametrize("name", ["failure", "direct_failure"])
def test_a_failed_job_fails_its_task(tour, name):
    assert tour(name).end() == "failed"
    assert "triggerd reports failure" in tour(name).log()


def test_a_failure_that_the_stock_method_lets_pass_fails_and_deletes_nothing(rig, tour):
    task = tour("update_cluster")

    assert task.end() == "failed"
    reason = task.log().partition("The stock method let updated pass")[2]
    assert "TaskDeferralError" in reason
    assert "The disk is full" in reason
    assert rig.cloud.changes_to("updated") == []


def test_a_region_that_the_stock_trigger_drops_comes_from_the_operator(rig, tour):
    tour("emr").end()

    assert rig.cloud.regions["DescribeStep"] == "ap-south-1"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("unknown_classpath", "Staying with Airflow's own trigger: triggerd has no type for"),
        ("unknown_arg", "Staying with Airflow's own trigger: triggerd does not know novelty"),
        ("undefined_connection", "'google_cloud_default' is not defined in triggerd"),
        ("refused", "Running Airflow's own trigger: triggerd refused it"),
    ],
)
def test_what_triggerd_cannot_serve_stays_with_airflow_and_the_log_says_why(tour, name, reason):
    assert tour(name).result() == "stock"
    assert tour(name).logged(reason)
    assert tour(name).waits() == []


def test_every_event_of_an_ended_task_is_acknowledged(rig, tour):
    rig.until(lambda: rig.sql("SELECT end_date FROM dag_run WHERE run_id = 'tour'"))
    rig.until(lambda: "tour" not in unacknowledged(rig))


def test_clearing_or_failing_a_task_stops_its_job(rig):
    cleared, failed = rig.run("one_job", "cleared"), rig.run("nightly_glue", "failed")
    cleared.waiting()
    failed.waiting()
    rig.until(lambda: rig.cloud.changes_to("failed"))
    failed.mark_failed()
    # Paused, the DAG starts no new try, and so Airflow does not even cancel the trigger.
    rig.pause("one_job", True)
    cleared.clear()

    rig.until(lambda: outcomes(cleared) == outcomes(failed) == ["cancelled"])
    assert rig.cloud.changes_to("cleared") == ["stop"]
    assert rig.cloud.changes_to("failed") == ["launch", "stop"]

    rig.cloud.states["cleared"] = "RUNNING"
    rig.pause("one_job", False)
    cleared.deferred(times=2)
    rig.cloud.states["cleared"] = "DONE"
    assert cleared.result() == "cleared"
    assert outcomes(cleared) == ["cancelled", "success"]


def test_a_killed_task_deletes_the_cluster_that_it_was_creating(rig):
    rig.cloud.states["created"] = "CREATING"
    task = rig.run("new_cluster", "created").waiting()
    task.mark_failed()

    rig.until(lambda: outcomes(task) == ["cancelled"])
    assert rig.cloud.changes_to("created") == ["delete"]


def test_a_new_try_launches_only_once_the_old_job_has_stopped(rig):
    task = rig.run("nightly_glue", "slow_to_stop").waiting()
    rig.until(lambda: rig.cloud.changes_to("slow_to_stop"))
    task.clear()
    task.waiting(times=2)
    rig.until(lambda: task.waits()[1].observed.get("state") == "REPLACING")
    rig.until(lambda: rig.cloud.states["slow_to_stop"] == "STOPPING")
    assert rig.cloud.changes_to("slow_to_stop") == ["launch", "stop"]

    rig.cloud.states["slow_to_stop"] = "STOPPED"
    rig.until(lambda: task.waits()[1].observed.get("state") == "RUNNING")
    rig.cloud.states["slow_to_stop"] = "SUCCEEDED"
    assert task.end() == "success"
    assert rig.cloud.changes_to("slow_to_stop") == ["launch", "stop", "launch"]


def test_the_report_lists_a_rerouted_task_and_the_health_check_sees_one_triggerer(rig):
    task = rig.run("one_job", "reported").waiting()

    output = rig.shell("triggerd-airflow report --json")
    [line] = [json.loads(each) for each in output.splitlines() if '"reported"' in each]
    assert (line["waits_in"], line["reason"]) == ("triggerd", "")
    assert "one alive job" in rig.shell("airflow jobs check --job-type TriggererJob --limit 9")
    rig.cloud.states["reported"] = "DONE"
    assert task.result() == "reported"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["stop", "kill_9"])
def test_losing_one_of_two_triggerers_cancels_nothing(rig, how):
    jobs = f"ended-{how}", f"kept-{how}"
    ended, kept = [rig.run("one_job", job) for job in jobs]
    ended.waiting()
    leader = kept.waiting().owner()
    rig.triggerd.register(Spec("time.after", {"delta": 0}, queue="airflow", context=FOREIGN))
    rig.start_triggerer("successor")

    rig.stop("triggerer", how)
    rig.processes["triggerer"] = rig.processes.pop("successor")
    rig.cloud.states[jobs[0]] = "DONE"
    assert ended.result() == jobs[0]
    rig.until(lambda: kept.owner() != leader)
    rig.cloud.states[jobs[1]] = "DONE"
    assert kept.result() == jobs[1]

    for task, job in zip((ended, kept), jobs, strict=True):
        assert (outcomes(task), rig.cloud.changes_to(job)) == (["success"], [])
        assert not task.ran_in_a_triggerer()
    rig.until(lambda: not unacknowledged(rig) & set(jobs))
    assert "foreign" in unacknowledged(rig)


def test_without_a_bridge_the_trigger_runs_and_a_bridge_takes_it_over_without_a_kill(rig):
    rig.stop("triggerer", signal.SIGTERM)
    rig.start_triggerer("unbridged", command="python unbridged.py")
    alone, killed, taken = [rig.run("one_job", job) for job in ("alone", "killed", "taken")]
    for task in (alone, killed, taken):
        task.waiting()
    killed.mark_failed()
    rig.cloud.states["alone"] = "DONE"
    assert alone.result() == "alone"
    rig.until(lambda: outcomes(killed) == ["cancelled"])
    assert rig.cloud.changes_to("killed") == ["stop"]

    rig.start_triggerer("triggerer")
    # Airflow 3 logs a trigger's end to its task, and Airflow 2 to the triggerer's own output.
    ended, output = re.compile(r"trigger completed|/taken/.* completed"), rig.home / "unbridged.out"
    rig.until(lambda: ended.search(output.read_text() if AIRFLOW_2 else taken.log()))
    time.sleep(4)  # The time in which the cancelled trigger would stop the job.
    rig.stop("unbridged", signal.SIGTERM)
    rig.cloud.states["taken"] = "DONE"
    assert taken.result() == "taken"
    assert (outcomes(taken), rig.cloud.changes_to("taken")) == (["success"], [])


def test_a_task_outlasts_a_kill_9_of_triggerd_and_of_the_triggerer(rig):
    early, late = rig.run("one_job", "early"), rig.run("one_job", "late")
    launched, abandoned = rig.run("nightly_glue", "launched"), rig.run("one_job", "abandoned")
    for task in (early, late, launched, abandoned):
        task.waiting()
    rig.until(lambda: launched.waits()[0].observed.get("state") == "RUNNING")

    rig.stop("triggerd", signal.SIGKILL)
    rig.cloud.states["early"] = "DONE"
    newcomer = rig.run("one_job", "newcomer").deferred()
    rig.start_daemon()
    assert early.result() == "early"
    newcomer.waiting()

    rig.stop("triggerer", signal.SIGKILL)
    rig.cloud.states |= {"late": "DONE", "launched": "SUCCEEDED"}
    rig.person.delete_run(abandoned)
    rig.until(lambda: "late" in unacknowledged(rig))
    rig.start_triggerer("triggerer")
    assert late.result() == "late"
    rig.cloud.states["newcomer"] = "DONE"
    assert newcomer.result() == "newcomer"
    assert launched.result()["run_id"] == "jr_1"

    for task in (early, late, launched, newcomer):
        assert outcomes(task) == ["success"]
        assert STOCK not in task.log()
    assert rig.cloud.changes_to("launched") == ["launch"]
    rig.until(lambda: outcomes(abandoned) == ["cancelled"])
    assert rig.cloud.changes_to("abandoned") == []


def test_the_way_back_and_a_long_outage_run_the_stock_trigger(rig):
    back = rig.run("one_job", "back").waiting()
    rig.stop("triggerer", signal.SIGTERM)
    rig.start_triggerer("triggerer", reroute="False")
    back.await_log(STOCK)
    rig.until(lambda: outcomes(back) == ["cancelled"])

    # With rerouting on again, the wait that was taken back must not fail its task.
    rig.stop("triggerer", signal.SIGTERM)
    rig.start_triggerer("triggerer", fall_back_after="20")
    back.await_log(STOCK, times=2)
    outage = rig.run("one_job", "outage").waiting()
    rig.stop("triggerd", signal.SIGKILL)
    outage.await_log(STOCK)
    rig.start_daemon()
    rig.until(lambda: outcomes(outage) == ["cancelled"])

    rig.cloud.states |= {"back": "DONE", "outage": "DONE"}
    assert (back.result(), outage.result()) == ("back", "outage")
    assert rig.cloud.changes_to("back") == rig.cloud.changes_to("outage") == []


def test_no_log_holds_a_secret(rig, tour):
    tour("http").end()
    logs = [*rig.home.glob("*.out"), *rig.home.glob("logs/**/*.log")]

    assert len(logs) > 10
    assert [log for log in logs if "hunter2" in log.read_text()] == []
