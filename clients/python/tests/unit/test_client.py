from datetime import datetime, timedelta, timezone

import pytest
from both_clients import BOTH_CLIENTS

from triggerd import Client, Refused, Spec, Trigger, Unavailable


@pytest.fixture(params=BOTH_CLIENTS)
def client(request, daemon):
    with request.param(daemon.url, "the-token", via="test") as client:
        yield client


def test_sends_python_values_as_json_with_the_token(client, daemon):
    moment = datetime(2027, 1, 1, tzinfo=timezone.utc)
    client.register(Spec("job", {"at": moment, "in": {"b", "a"}}, timeout=timedelta(minutes=1)))

    [request] = daemon.requests
    assert request.body["args"] == {"at": "2027-01-01T00:00:00+00:00", "in": ["a", "b"]}
    assert request.body["timeout"] == 60
    assert request.headers["Authorization"] == "Bearer the-token"
    assert request.headers["Triggerd-Via"] == "test"


def test_a_registration_whose_reply_is_lost_is_stored_once(client, daemon):
    def store_and_fail_once(request):
        daemon.interfere = lambda _: None
        daemon.register(request.body)
        return 503, {"detail": "the store is away"}

    daemon.interfere = store_and_fail_once

    assert [client.register(Spec("job", {})).id] == list(daemon.triggers)
    assert len(daemon.requests) == 2


def test_a_refusal_names_the_field_and_is_not_repeated(client, daemon):
    daemon.interfere = lambda _: (400, {"detail": "args.job: is required", "field": "args.job"})

    with pytest.raises(Refused, match="is required") as refusal:
        client.register(Spec("job", {}))
    assert (refusal.value.status, refusal.value.field, len(daemon.requests)) == (400, "args.job", 1)


@pytest.mark.parametrize("answer", [(200, "<html>"), (302, ""), (404, "<html>"), (502, {})])
def test_a_proxys_page_is_an_outage_and_not_the_daemons_word(daemon, answer):
    daemon.interfere = lambda _: answer

    with Client(daemon.url, "t", retry_for=0) as client, pytest.raises(Unavailable):
        client.get("id-0")


def test_an_oversized_request_is_refused_without_being_sent(client, daemon):
    with pytest.raises(Refused, match="16 MiB"):
        client.register(Spec("job", {"job": "x" * (16 << 20)}))
    assert not daemon.requests


def test_register_each_puts_a_refusal_in_the_place_of_an_invalid_spec(client):
    answers = client.register_each(Spec("job", {"job": job}) for job in ("a", "invalid", "b"))

    assert [type(answer) for answer in answers] == [Trigger, Refused, Trigger]


def test_wait_times_out_without_cancelling_and_later_gives_the_event(client, daemon):
    trigger = client.register(Spec("job", {}))
    with pytest.raises(TimeoutError):
        client.wait(trigger.id, timeout=0)
    daemon.fire(daemon.triggers[trigger.id], "failure")

    assert client.wait(trigger.id).outcome == "failure"


def test_cancel_sends_force_only_when_asked_and_returns_the_warning(client, daemon):
    bodies = []

    def too_late(request):
        bodies.append(request.body)
        return 200, {"warning": "The job was not stopped"}

    daemon.interfere = too_late

    assert client.cancel("id", stop_job=True).warning == "The job was not stopped"
    client.cancel("id", force=True)
    assert bodies == [{"stop_job": True}, {"force": True}]


def test_history_reads_on_while_there_is_more(client, daemon):
    def one_entry_a_page(request):
        seq = int(request.query.get("after", ["0"])[0]) + 1
        return 200, {"history": [{"seq": seq}], "more": seq < 3}

    daemon.interfere = one_entry_a_page

    assert [entry.seq for entry in client.history("id")] == [1, 2, 3]


def test_consume_does_not_acknowledge_an_event_whose_handling_stopped(client, daemon):
    for trigger in client.register_all([Spec("job", {}), Spec("job", {})]):
        daemon.fire(daemon.triggers[trigger.id])

    for event in client.consume():
        if event.seq == 2:
            break

    assert list(daemon.unacknowledged) == [2]


def test_find_follows_the_cursor(client, daemon):
    first = {"triggers": [{"id": "a"}], "next_cursor": "c&d"}
    last = {"triggers": [{"id": "b"}], "next_cursor": None}
    daemon.interfere = lambda it: (200, last if it.query.get("cursor") == ["c&d"] else first)

    assert [each.id for each in client.find(labels={"a": "1", "b": "2"})] == ["a", "b"]
    assert daemon.requests[-1].query["label"] == ["a=1", "b=2"]


def test_a_group_reads_its_payloads_in_pages(client, daemon):
    ids = [f"0190a1b2-0000-7000-8000-00000000000{n}" for n in range(3)]

    def page(request):
        payload = 7 if "full" in request.query else None
        event = {"seq": 1, "fired_at": "2027-01-01T00:00:00Z", "outcome": "success"}
        events = [event | {"trigger_id": each, "payload": payload} for each in reversed(ids)]
        rows = [{"id": each["trigger_id"], "state": "fired", "event": each} for each in events]
        return 200, {"triggers": rows}

    daemon.interfere = page

    assert [event.payload for event in client.wait_all(ids).events.values()] == [7, 7, 7]
    assert len(daemon.requests) == 2


def test_an_id_stays_one_segment_of_the_path(client, daemon):
    with pytest.raises(Refused):
        client.get("../types?x")
    assert daemon.requests[0].path == "/v1/triggers/..%2Ftypes%3Fx"


@pytest.mark.parametrize(
    ("url", "token", "cause"),
    [
        ("127.0.0.1:1", "hunter2", "must look like"),
        ("http://me:hunter2@127.0.0.1:1", "t", "no user or password"),
        ("http://127.0.0.1:1", "hunter2\nmore", "one line"),
        ("http://127.0.0.1:1", "", "must be set"),
    ],
)
def test_a_bad_url_or_token_is_named_but_not_quoted(url, token, cause):
    with pytest.raises(ValueError, match=cause) as error:
        Client(url, token)
    assert "hunter2" not in str(error.value)


def test_no_repr_shows_args_or_context(client):
    spec = Spec("job", {"password": "hunter2"}, context="hunter2")

    assert "hunter2" not in repr([spec, client.register(spec)])
