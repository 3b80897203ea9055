"""Both clients against a real daemon, with a stand-in for a site and for a webhook's receiver."""

import json
import os
import subprocess
import sys
import uuid

import pytest
from both_clients import BOTH_CLIENTS
from json_server import JsonServer
from rig import ROOT, TOKEN, example, until

from triggerd import Refused, Spec


class Site(JsonServer):
    """Refuses every path that is not in `open`."""

    def __init__(self):
        super().__init__()
        self.open = set()

    def answer(self, request):
        return 200 if request.path in self.open else 403, {}


@pytest.fixture(scope="module")
def site():
    with Site() as server:
        yield server


@pytest.fixture(scope="module")
def url(tmp_path_factory, site):
    home = tmp_path_factory.mktemp("daemon")
    settings = home / "settings"
    settings.write_text(
        f"queue.pushed.webhook.url = {site.url}/hook\n"
        "queue.pushed.webhook.format = slack\n"
        "queue.pushed.webhook.retry_for = 0s\n"
    )
    environment = os.environ | {
        "TRIGGERD_TOKEN": TOKEN,
        "AIRFLOW_CONN_SITE": json.dumps({"conn_type": "http", "host": site.url}),
    }
    command = [ROOT / "bin/triggerd", "serve", "--port=0", "--data", home, "--config", settings]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as daemon:
        try:
            yield daemon.stdout.readline().split()[-1]
        finally:
            daemon.terminate()


@pytest.fixture(params=BOTH_CLIENTS)
def kind(request):
    return request.param


@pytest.fixture
def namespace():
    return f"n{uuid.uuid4().hex}"


@pytest.fixture
def client(kind, url, namespace):
    with kind(url, TOKEN, namespace=namespace) as client:
        yield client


def timers(client, *deltas, **fields):
    specs = [Spec("time.after", {"delta": delta}, **fields) for delta in deltas]
    return [trigger.id for trigger in client.register_all(specs)]


def test_wait_all_finds_its_triggers_among_others_and_gives_their_payloads(client):
    registered = timers(client, *[0, 0.3] * 150)
    ids = registered[::37] + registered[200:260]

    result = client.wait_all([*ids, ids[0].upper()])

    assert (result.outcome, result.unfinished) == ("success", [])
    assert list(result.events) == list(dict.fromkeys(ids))
    assert all(event.payload for event in result.events.values())


def test_wait_all_ends_at_the_first_that_does_not_succeed(client):
    slow = timers(client, "1h", "1h")
    [late] = timers(client, "1h", timeout=0.2)

    result = client.wait_all([*slow, late])

    assert (result.outcome, result.decided_by.trigger_id) == ("timeout", late)
    assert result.unfinished == slow
    assert client.get(slow[0]).state == "waiting"


def test_wait_any_passes_over_failures_until_none_is_left(client):
    first, second, slow, quick = timers(client, "1h", "1h", "1h", 0.2)
    for each in (first, second):
        client.cancel(each)
        client.wait(each)

    assert client.wait_any([first, slow, quick]).decided_by.trigger_id == quick
    assert client.wait_any([second, first]).decided_by == client.get(second).event


def test_a_group_names_what_is_wrong_with_its_ids(client):
    ids = timers(client, "1h", "1h")
    unknown = str(uuid.uuid4())

    with pytest.raises(TimeoutError, match="2 of 2"):
        client.wait_all(ids, timeout=0)
    with pytest.raises(Refused, match=unknown):
        client.wait_any([*ids, unknown])
    with pytest.raises(ValueError, match="'load' is not a trigger's id"):
        client.wait_all(["load"])
    with pytest.raises(ValueError, match="at least one"):
        client.wait_all([])
    with pytest.raises(TypeError, match="not one string"):
        client.wait_all(ids[0])


def test_a_repeated_key_says_what_it_ignored(client):
    first = client.register(Spec("time.after", {"delta": "1h"}, key="k"))
    again = client.register(Spec("time.after", {"delta": "1h"}, key="k", timeout=5))

    assert (first.existing, again.existing, again.ignored) == (False, True, ["timeout"])


def test_an_incident_is_seen_and_repaired(client, site, namespace):
    def sensor(key, mode):
        args = {"http_conn_id": "site", "endpoint": namespace, "poke_interval": 0.1}
        return client.register(Spec("http.sensor", args, key, properties={"errors.mode": mode}))

    gave_up, denied = sensor("load_orders/1", "abort"), sensor("load_refunds/1", "ignore")
    client.wait(gave_up.id)
    [group] = until(client.problems)
    assert (group.kind, group.count, group.connection) == ("denied", 1, "site")
    assert [each.id for each in client.overview().problems] == [group.id]
    assert [each.id for each in client.find(cause=group.id)] == [denied.id]
    assert [each.id for each in client.find(q="ORDERS")] == [gave_up.id]
    assert sum(minute.outcomes["error"] for minute in client.last_hour()) == 1
    assert {each.name: each.problems for each in client.namespaces()}[namespace] == 1

    site.open.add(f"/{namespace}")
    change = client.prepare_retry(outcome="error")
    assert (change.count, client.get(gave_up.id).retried_as) == (1, None)
    assert client.apply(change).done == 1

    retry = client.retry(gave_up.id)
    assert (retry.existing, retry.retry_of) == (True, gave_up.id)
    assert client.wait_all([retry.id, denied.id]).outcome == "success"


def test_a_cancel_by_filter_spares_what_came_after_its_count(client):
    counted = timers(client, *["1h"] * 1001, labels={"run": "a b=c"})
    change = client.prepare_cancel(labels={"run": "a b=c"})
    [later] = timers(client, "1h", labels={"run": "a b=c"})

    assert change.count == client.apply(change).done == 1001
    assert client.wait(counted[0]).outcome == "cancelled"
    assert client.get(later).cancelled_by is None


def test_a_dead_event_is_listed_and_redelivered(kind, url, site):
    site.open.discard("/hook")
    with kind(url, TOKEN) as client:
        ids = timers(client, 0, queue="pushed")
        dead = until(lambda: list(client.backlog("pushed", state="dead")))
        assert [event.trigger_id for event in dead] == ids
        assert {queue.name: queue.dead for queue in client.queues()}["pushed"] == 1

        site.open.add("/hook")
        assert client.redeliver("pushed", []) == 0
        assert client.redeliver("pushed") == 1
        until(lambda: not list(client.backlog("pushed")))


def test_a_token_is_limited_to_types_until_it_is_edited(kind, url, client, namespace):
    secret = client.create_token(namespace, namespace, level="wait", types=[], expires_in="1d")
    with kind(url, secret) as team:
        with pytest.raises(Refused, match=r"time\.after"):
            timers(team, 0)

        edited = client.edit_token(namespace, types=["time.*"], expires_in=None)
        assert edited in client.tokens()
        assert (edited.types, edited.expires_at) == (["time.*"], None)
        assert timers(team, 0)

        client.revoke_token(namespace)
        with pytest.raises(Refused, match="401"):
            team.types()


@pytest.mark.parametrize(
    ("page", "containing", "output"),
    [
        ("python-client.md", "with Client", "success\nall three fired\n"),
        ("python-client.md", "AsyncClient", "success 100\n"),
        ("recipes/several.md", "", "success 1 1\n"),
    ],
)
def test_the_manuals_examples_run(url, page, containing, output):
    command = [sys.executable, "-c", example(page, "python", containing)]
    environment = os.environ | {"TRIGGERD_URL": url, "TRIGGERD_TOKEN": TOKEN}

    assert subprocess.check_output(command, env=environment, text=True, timeout=60) == output


def test_the_manuals_commands_take_ids_as_arguments_and_from_a_pipe(url, tmp_path):
    (tmp_path / "inputs.yaml").write_text("- {type: time.after, args: {delta: 0}}\n" * 3)
    path = f"{ROOT / 'bin'}:{os.environ['PATH']}"
    environment = os.environ | {"TRIGGERD_URL": url, "TRIGGERD_TOKEN": TOKEN, "PATH": path}
    command = ["sh", "-ec", example("recipes/several.md", "sh", "--any")]

    output = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True, timeout=120)

    assert [line.split()[0] for line in output.splitlines()] == ["success"] * 4
