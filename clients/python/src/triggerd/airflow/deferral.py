"""Names one deferral of one task try, and the Airflow that it belongs to."""

import hashlib
import uuid
from dataclasses import dataclass
from typing import Any

from triggerd.airflow.compat import Context
from triggerd.airflow.support import airflow_version

_DEPLOYMENT_VARIABLE = "triggerd_deployment"


@dataclass(frozen=True, slots=True)
class Deferral:
    """Made once, on the worker, so that every process that registers its wait uses one key."""

    dag_id: str
    run_id: str
    task_id: str
    map_index: str
    try_id: str
    """Airflow's id of the task instance, or on Airflow 2 the number of the try."""
    deferral_id: str

    @classmethod
    def begin(cls, context: Context) -> "Deferral":
        ti = context["ti"]
        map_index = -1 if ti.map_index is None else ti.map_index
        try_id = ti.id if airflow_version() >= (3, 0) else ti.try_number
        return cls(ti.dag_id, ti.run_id, ti.task_id, str(map_index), str(try_id), uuid.uuid4().hex)

    def labels(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in self.__slots__}

    @property
    def key(self) -> str:
        return f"airflow/{self.try_id}/{self.deferral_id}"

    @property
    def task(self) -> str:
        """The same for every try. Only a run's id may hold a slash, so no two tasks share it."""
        return f"{self.dag_id}/{self.run_id}/{self.task_id}/{self.map_index}"

    def task_name(self, deployment: str) -> str:
        """For `try_of`. A digest, because Airflow's three ids together can be too long."""
        return f"airflow/{deployment}/{hashlib.sha256(self.task.encode()).hexdigest()[:32]}"

    def is_current(self) -> bool:
        """Asks Airflow, from a running trigger, whether the task is still deferred. Blocks."""
        index = int(self.map_index)
        if airflow_version() < (3, 0):
            from airflow.models import TaskInstance
            from airflow.utils.session import create_session

            task = {"dag_id": self.dag_id, "run_id": self.run_id, "task_id": self.task_id}
            with create_session() as session:
                query = session.query(TaskInstance.state).filter_by(**task, map_index=index)
                return bool(query.scalar() == "deferred")

        from airflow.sdk.execution_time.task_runner import RuntimeTaskInstance

        runs = RuntimeTaskInstance.get_task_states(
            self.dag_id, run_ids=[self.run_id], task_ids=[self.task_id], map_index=index
        )
        return "deferred" in runs.get(self.run_id, {}).values()


def deployment_id(variables: Any) -> str:
    """Tells this Airflow's waits from those of another that shares the queue. Blocks.

    `variables` is the `Variable` class that works in the calling process.
    """
    if not variables.get(_DEPLOYMENT_VARIABLE, None):
        variables.set(_DEPLOYMENT_VARIABLE, uuid.uuid4().hex, "Marks this Airflow's waits.")
    return str(variables.get(_DEPLOYMENT_VARIABLE))
