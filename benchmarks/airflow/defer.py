"""Sets Airflow up with the rows that mapped tasks leave behind when they defer."""

import importlib
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

DAG = """
from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG
with DAG("bench", schedule=None):
    EmptyOperator(task_id="wait")
"""


def create_dag_run() -> None:
    dags = Path(os.environ["AIRFLOW_HOME"], "dags")
    dags.mkdir()
    (dags / "bench.py").write_text(DAG)
    # The package is on the path but not installed, so no entry point names its plug-in.
    plugins = dags.with_name("plugins")
    plugins.mkdir()
    (plugins / "bridge.py").write_text("from triggerd.airflow.plugin import TriggerdPlugin\n")
    for command in ("db migrate", "dags reserialize", "dags trigger bench -r bench"):
        subprocess.run([sys.executable, "-m", "airflow", *command.split()], check=True)


def stock_trigger(n: int, project: str, poll: float, cloud: str) -> tuple[str, dict[str, Any]]:
    url = f"{cloud}/v1b3/projects/{project}/locations/us-central1/jobs/job-{n}"
    return "poll_trigger.PollTrigger", {"url": url, "poll_sleep": poll}


def rerouted_trigger(n: int, project: str, poll: float, cloud: str) -> tuple[str, dict[str, Any]]:
    """What the provider's policy swaps Google's trigger for."""
    del cloud  # The daemon's connection has it.
    task = {"dag_id": "bench", "run_id": "bench", "task_id": "wait", "map_index": str(n)}
    return "triggerd.airflow.triggers.ReroutedTrigger", {
        "deferral": task | {"try_id": str(n), "deferral_id": "0"},
        "type": "airflow.providers.google.cloud.triggers.dataflow.DataflowJobStatusTrigger",
        "kwargs": {
            "job_id": f"job-{n}",
            "project_id": project,
            "expected_statuses": {"JOB_STATE_DONE"},
            "poll_sleep": poll,
        },
        "options": {},
    }


def defer_tasks(waits: int, per_project: int, poll: float, cloud: str) -> None:
    import uuid6
    from airflow.models import TaskInstance, Trigger
    from airflow.utils.session import create_session
    from sqlalchemy import delete, insert, select, text

    trigger = rerouted_trigger if "AIRFLOW__TRIGGERD__REROUTE" in os.environ else stock_trigger
    table = TaskInstance.__table__
    with create_session() as session:
        template = dict(session.execute(select(table)).one()._mapping)
        session.execute(delete(table))
        triggers = [
            Trigger(*trigger(n, f"p-{n // per_project}", poll, cloud)) for n in range(waits)
        ]
        session.add_all(triggers)
        session.flush()
        tasks = [
            {"id": str(uuid6.uuid7()), "map_index": n, "state": "deferred", "trigger_id": row.id}
            for n, row in enumerate(triggers)
        ]
        session.execute(insert(table), [template | task for task in tasks])
        session.execute(text("ANALYZE"))


if __name__ == "__main__":
    # Without aiohttp this fails at once. The triggerer would only fail each task.
    importlib.import_module("poll_trigger")
    create_dag_run()
    defer_tasks(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), sys.argv[4])
