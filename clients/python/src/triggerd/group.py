"""Waits for several triggers on one connection, and changes nothing in the daemon.

It first reads every trigger, so that an unknown id is refused at once. Each later round holds a
long poll on one unfinished trigger, and then scans for others that have fired. The long poll paces
the rounds. It goes to each trigger in turn, which reveals one that has been pruned.

A scan also passes over other people's triggers, so it leaves out payloads. A second scan fetches
them for the triggers that the first found fired.
"""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from triggerd.model import Event, Outcome, Trigger, read
from triggerd.transport import LONG_POLL_SECONDS, Transport, path

_SHORTEST_ROUND_SECONDS = 1.0
_WAIT_PER_SCAN = 4
"""A round waits this many times as long as its scan took, so a large group polls less often."""
_ROWS_PER_REQUEST = 16
"""A request costs the daemon about as much as this many rows."""
_MAX_PAGE = 1000


@dataclass(frozen=True, slots=True)
class GroupResult:
    """How a wait for several triggers ended."""

    decided_by: Event
    """The event that ended the wait."""
    events: Mapping[str, Event]
    """Those of the triggers that have fired, by id, in the order of the ids that were given."""
    unfinished: Sequence[str]
    """The ids of the triggers that had not fired. They go on waiting in the daemon."""

    @property
    def outcome(self) -> Outcome:
        """`success` if the wait got what it asked for."""
        return self.decided_by.outcome


async def wait_for_first(
    api: Transport, trigger_ids: Iterable[str], decisive: Callable[[Event], bool], timeout: float
) -> GroupResult:
    """Waits for the first event that is `decisive`, or else for the last."""
    ids = _distinct(trigger_ids)
    give_up_at = time.monotonic() + timeout
    unfinished = sorted(ids)
    events: dict[str, Event] = {}

    listed = await _scan(api, unfinished)
    # One that is not listed is either archived or unknown, and reading it tells which.
    latest = [await _get(api, each) for each in ids if each not in listed]
    latest += await _read_fired(api, listed)
    polled, scan_seconds = "", 0.0
    while True:
        fired = sorted((t.event for t in latest if t.event), key=_order_of_firing)
        events.update((event.trigger_id, event) for event in fired)
        unfinished = [each for each in unfinished if each not in events]
        if (first := next(filter(decisive, fired), None)) or not unfinished:
            return GroupResult(
                first or fired[-1],
                {each: events[each] for each in ids if each in events},
                [each for each in ids if each not in events],
            )
        if (left := give_up_at - time.monotonic()) <= 0:
            raise TimeoutError(
                f"{len(unfinished)} of {len(ids)} triggers have not fired after {timeout} seconds"
            )

        polled = unfinished[bisect_right(unfinished, polled) % len(unfinished)]
        others = [each for each in unfinished if each != polled]
        pause = _SHORTEST_ROUND_SECONDS + _WAIT_PER_SCAN * scan_seconds if others else left
        latest = [await _get(api, polled, min(pause, left, LONG_POLL_SECONDS))]
        started = time.monotonic()
        found = await _scan(api, others, state="fired")
        scan_seconds = time.monotonic() - started
        latest += await _read_fired(api, found)


def _order_of_firing(event: Event) -> tuple[str, int]:
    """Without its Z, a time sorts as text however many decimals it has."""
    return event.fired_at.rstrip("Z"), event.seq


async def _get(api: Transport, trigger_id: str, wait: float = 0) -> Trigger:
    return read(Trigger, await api.get(path("triggers", trigger_id), wait))


async def _read_fired(api: Transport, listed: Mapping[str, Any]) -> list[Trigger]:
    """Lists again those that have fired, now with their payloads."""
    fired = sorted(each for each, row in listed.items() if row["state"] == "fired")
    rows = await _scan(api, fired, state="fired", full="true")
    return [read(Trigger, row) for row in rows.values()]


async def _scan(api: Transport, ids: Sequence[str], **query: str) -> dict[str, Any]:
    """Lists many triggers with few requests, and returns their JSON by id. `ids` must be sorted.

    A listing is in descending order of id, and any id can be its cursor. Each page starts at the
    highest id that is still wanted, so it covers at least that one, and skips any stretch of other
    triggers before it. Its size follows the number of wanted ids that the previous page covered.
    For n ids, that is at most n requests and 16 n rows, however many triggers are stored.
    """
    wanted = set(ids)
    found: dict[str, Any] = {}
    remaining, covered = len(ids), 1
    while remaining:
        cursor = UUID(int=(UUID(ids[remaining - 1]).int + 1) % 2**128)
        limit = min(_MAX_PAGE, covered * _ROWS_PER_REQUEST)
        page = await api.get("/v1/triggers", limit=limit, cursor=cursor, **query)
        found |= {row["id"]: row for row in page["triggers"] if row["id"] in wanted}
        below = bisect_left(ids, page.get("next_cursor") or "")
        remaining, covered = below, remaining - below
    return found


def _distinct(trigger_ids: Iterable[str]) -> list[str]:
    if isinstance(trigger_ids, str):
        raise TypeError("give a list of triggers' ids, not one string")
    ids = list(dict.fromkeys(map(_canonical, trigger_ids)))
    if not ids:
        raise ValueError("give at least one trigger's id to wait for")
    return ids


def _canonical(trigger_id: str) -> str:
    if not isinstance(trigger_id, str):
        raise TypeError(f"a trigger's id is a string, not a {type(trigger_id).__name__}")
    try:
        return str(UUID(trigger_id))
    except ValueError:
        raise ValueError(f"{trigger_id!r} is not a trigger's id") from None
