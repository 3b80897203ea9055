"""Which of Airflow's triggers the daemon can stand in for."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from triggerd import Client, TriggerdError


class NotServed(Exception):
    """Why triggerd does not, or no longer does, carry out a wait."""


class Catalog:
    """The daemon's types and connections at one moment. Making and using it blocks."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._types = {
            name: each
            for each in client.types()
            for name in (each.name, each.classpath, *each.aliases)
        }
        self._listed = frozenset(client.connections())
        self._looked_up: dict[str, bool] = {}

    def is_operator(self, name: str) -> bool:
        return name in self._types and self._types[name].operator

    def args_for(
        self, classpath: str, kwargs: Mapping[str, Any], dropped: Mapping[str, Any]
    ) -> dict[str, Any]:
        """A stock trigger's kwargs, with those of the `dropped` ones that its type takes.

        Raises NotServed if the wait must stay with Airflow.
        """
        if classpath not in self._types:
            raise NotServed(f"triggerd has no type for {classpath}")
        if self.is_operator(classpath):
            raise NotServed(f"{classpath} starts its job, and a fall-back would start it again")
        known = self._types[classpath].args_schema["properties"]
        if unknown := sorted(kwargs.keys() - known.keys()):
            raise NotServed(f"triggerd does not know {', '.join(unknown)} of {classpath}")
        for name, connection in _connections(kwargs, known).items():
            self._require_defined(name, connection)
        return {**kwargs, **{name: value for name, value in dropped.items() if name in known}}

    def _require_defined(self, arg: str, connection: object) -> None:
        """Keeps the daemon's own account from standing in for Airflow's."""
        if not connection:
            raise NotServed(f"{arg} is empty, which means Airflow's own account; name a connection")
        if not self._is_defined(str(connection)):
            raise NotServed(
                f"the connection {connection!r} is not defined in triggerd;"
                " `triggerd connections import` reads Airflow's export"
            )

    def _is_defined(self, connection: str) -> bool:
        """Asks for those in a secrets manager one by one. If that fails, it counts as undefined."""
        if connection.lower() in self._listed:
            return True
        if connection not in self._looked_up:
            self._looked_up[connection] = False
            with suppress(TriggerdError):
                self._looked_up[connection] = self._client.has_connection(connection)
        return self._looked_up[connection]


def _connections(kwargs: Mapping[str, Any], known: Mapping[str, Any]) -> dict[str, object]:
    """The connection that a wait names, under any of the arg's names, or else its default."""
    names = [name for name in known if name.endswith("conn_id")]
    return {name: kwargs[name] for name in names if name in kwargs} or {
        name: known[name].get("default") for name in names if not known[name].get("deprecated")
    }
