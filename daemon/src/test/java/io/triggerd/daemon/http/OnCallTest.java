package io.triggerd.daemon.http;

import static io.triggerd.daemon.FakePlugin.spec;
import static io.triggerd.daemon.TestDaemon.Shared.DAEMON;
import static io.triggerd.daemon.TestDaemon.Shared.DATAFLOW;
import static io.triggerd.daemon.TestDaemon.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.daemon.ApiCaller;
import io.triggerd.daemon.CapturedLog;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.dataflow.DataflowJob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An incident through the API: seeing it, and repairing it in bulk. */
class OnCallTest {
  private final String namespace = "on-call-" + UUID.randomUUID();
  private final ApiCaller api = DAEMON.admin.with("Triggerd-Namespace", namespace);

  private final CapturedLog log = new CapturedLog("INFO");

  @AfterEach
  void stopCapturing() {
    log.close();
  }

  @Test
  void aProblemIsGroupedListedCountedAndLoggedUntilItEnds() {
    String job = "late-" + UUID.randomUUID();
    String wait =
        "{'type': 'dataflow.template_job', 'args': {'project_id': 'acme', 'job_id': '%s', 'poll_sleep': 0.1}}"
            .formatted(job);
    api.register(wait);
    api.register(wait);
    api.register(spec("healthy"));
    JsonNode group =
        eventually()
            .until(
                () -> api.get("/v1/overview").ok().at("/problems/problems/0"),
                found -> found.path("count").asInt() == 2);

    assertThat(group.get("kind").asText()).isEqualTo("not_found");
    assertThat(group.get("connection").asText()).isEqualTo("google_cloud_default");
    assertThat(group.get("place").asText()).startsWith("project acme");
    assertThat(
            List.of(
                "problem=any",
                "problem=not_found&q=LATE-",
                "cause=" + group.get("id").asText(),
                "connection=google_cloud_default"))
        .allSatisfy(filter -> assertThat(count(filter)).as(filter).isEqualTo(2));
    assertThat(count("problem=denied")).isZero();
    assertThat(count("registered_by=admin")).isEqualTo(3);
    assertThat(DAEMON.admin.get("/v1/problems?all=true").ok().findValuesAsText("namespace"))
        .contains(namespace);
    assertThat(api.get("/v1/series").ok().at("/points/59/problems").asInt()).isEqualTo(2);
    assertThat(api.get("/v1/namespaces").text())
        .contains("{\"name\":\"%s\",\"waiting\":3,\"problems\":2,".formatted(namespace));
    assertThat(api.get("/metrics").text())
        .contains(
            "triggerd_problems{kind=\"not_found\",namespace=\"%s\"} 2.0".formatted(namespace));

    DAEMON.runUpkeep();
    DATAFLOW.addJob(job).set("JOB_STATE_DONE");
    eventually().until(() -> count("problem=any") == 0);
    DAEMON.runUpkeep();
    DAEMON.runUpkeep();
    assertThat(
            log.text()
                .lines()
                .filter(line -> line.contains("ProblemLog") && line.contains(namespace)))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains("Began: ", "the problem not_found", "project acme", "fix: "),
            line -> assertThat(line).contains("Ended: no trigger has the problem not_found"));
  }

  @Test
  void aTeamSeesOnlyItsOwnNamespace() {
    ApiCaller team = api.as(DAEMON.token(namespace, namespace));

    assertThat(team.get("/v1/problems").ok().get("groups").asInt()).isZero();
    assertThat(team.get("/v1/overview").ok().get("faults")).isEmpty();
    List.of("/v1/problems?all=true", "/v1/series?all=true", "/v1/namespaces")
        .forEach(path -> team.get(path).assertRefused(403, "admin token"));
    assertThat(api.get("/v1/namespaces").text()).contains(namespace, "small_team", "\"default\"");
  }

  @Test
  void aRepeatedKeySaysThatItExistedAndWhatWasIgnored() {
    String first = spec("j", "'key': 'k'", "'timeout': '1h'", "'labels': {'a': 'b'}");
    String other =
        spec(
            "j",
            "'key': 'k'",
            "'timeout': '2h'",
            "'labels': {'a': 'c'}",
            "'context': 1",
            "'properties': {'debug': 'true'}");
    assertThat(api.post("/v1/triggers", first).ok().has("existing")).isFalse();

    JsonNode again =
        api.post(
                "/v1/triggers/batch",
                "{'triggers': " + List.of(first, spec("j", "'key': 'k'"), other) + "}")
            .ok()
            .get("triggers");

    assertThat(again).allMatch(trigger -> trigger.get("existing").asBoolean());
    assertThat(again.findValues("ignored"))
        .containsExactly(Json.tree(List.of("timeout", "labels", "context", "properties")));
  }

  @Test
  void aRetryIsCreatedOnceAndOnlyForAnUnsuccessfulTrigger() {
    String trigger = api.register(spec("j"));
    api.post(trigger + "/retry", "").assertRefused(409, "has not ended");
    api.post(trigger + "/cancel", "").ok();
    api.awaitEvent(trigger);
    api.as(DAEMON.token(namespace, namespace, "'level': 'change'"))
        .post(trigger + "/retry", "")
        .assertRefused(403, "fake_default");
    DAEMON.admin.post(trigger + "/retry", "").assertRefused(404, "no trigger");

    ApiCaller.Reply first = api.post(trigger + "/retry", "");
    ApiCaller.Reply second = api.post(trigger + "/retry", "{}");

    assertThat(List.of(first.status(), second.status())).containsExactly(201, 200);
    assertThat(second.json().get("id")).isEqualTo(first.json().get("id"));
  }

  @Test
  void aLaunchedJobIsFoundByNameAndFollowedByItsOperatorsRetry() {
    String operator =
        api.register(
            "{'type': 'dataflow.launch_template', 'args': {'project_id': 'acme', 'poll_sleep': 0.1, 'gcs_path': 'gs://t/j', 'body': {'jobName': '%s'}}}"
                .formatted(namespace));
    String job =
        eventually().until(() -> api.get(operator).ok().get("job"), JsonNode::isTextual).asText();
    DataflowJob launched =
        DATAFLOW.launched().stream().filter(each -> each.id().equals(job)).findAny().orElseThrow();
    api.register(
        "{'type': 'dataflow.job_status', 'args': {'project_id': 'acme', 'job_name': '%s', 'expected_statuses': ['JOB_STATE_DONE']}}"
            .formatted(launched.name()));
    eventually().until(() -> count("q=" + job) == 2);
    api.post(operator + "/cancel", "{'stop_job': false}").ok();
    api.awaitEvent(operator);

    JsonNode retry = api.post(operator + "/retry", "").ok();
    launched.set("JOB_STATE_DONE");

    assertThat(retry.get("job").asText()).isEqualTo(job);
    assertThat(api.awaitEvent("/v1/triggers/" + retry.get("id").asText()).get("outcome").asText())
        .isEqualTo("success");
    assertThat(DATAFLOW.launched())
        .filteredOn(each -> each.name().startsWith(namespace))
        .hasSize(1);
  }

  @Test
  void bulkChangesTouchWhatWasCountedPageByPage() {
    api.post("/v1/triggers/batch", "{'triggers': " + Collections.nCopies(1_001, spec("j")) + "}")
        .ok();
    api.register("{'type': 'fake.job', 'args': {'job': 'j', 'cancel_on_kill': true}}");
    ApiCaller team =
        api.as(
            DAEMON.token(namespace, namespace, "'level': 'wait', 'connections': ['fake_default']"));
    JsonNode counted = team.post("/v1/triggers/cancel?state=waiting&dry_run=true", "").ok();
    api.register(spec("newer"));

    List<JsonNode> cancels = pages(team, "/v1/triggers/cancel?state=waiting", counted);

    assertThat(List.of(counted.get("count").asInt(), counted.get("stops").asInt()))
        .containsExactly(1_002, 1);
    assertThat(cancels).extracting(page -> page.get("done").asInt()).containsExactly(999, 2);
    assertThat(cancels.get(0).get("refused").findValuesAsText("status")).containsExactly("403");
    eventually().until(() -> count("state=waiting") == 2);

    String retry = "/v1/triggers/retry?type=fake.job";
    counted = team.post(retry + "&dry_run=true", "").ok();
    assertThat(counted.get("count").asInt()).isEqualTo(1_001);
    assertThat(pages(team, retry, counted))
        .extracting(page -> page.get("done").asInt())
        .containsExactly(1_000, 1);
    assertThat(pages(team, retry, counted))
        .extracting(page -> page.get("done").asInt())
        .containsExactly(0);
    assertThat(api.get("/v1/overview").ok().at("/triggers/waiting").asInt()).isEqualTo(1_003);
    pages(
        api,
        "/v1/triggers/cancel?state=waiting",
        Json.object().put("cursor", new UUID(-1, -1).toString()));
  }

  @Test
  void badFiltersAreRefusedByName() {
    api.get("/v1/triggers?problem=denid").assertRefused(400, "problem", "did you mean 'denied'");
    api.get("/v1/triggers?q=%20").assertRefused(400, "q", "not blank");
    api.post("/v1/triggers/cancel?dry_run=true", "").assertRefused(400, "at least one filter");
    api.post("/v1/triggers/cancel?state=waiting", "").assertRefused(400, "cursor", "dry_run");
    api.post("/v1/triggers/cancel?state=waiting&dry_run=true", "{'stop_job': true, 'force': true}")
        .assertRefused(400, "force");
    assertThat(
            api.post("/v1/triggers/retry?problem=any&q=x&dry_run=true", "")
                .ok()
                .get("cursor")
                .isNull())
        .isTrue();
  }

  private int count(String filter) {
    return api.get("/v1/triggers?" + filter).ok().get("triggers").size();
  }

  private static List<JsonNode> pages(ApiCaller caller, String call, JsonNode counted) {
    List<JsonNode> pages = new ArrayList<>();
    for (JsonNode cursor = counted.get("cursor"); !cursor.isNull(); ) {
      JsonNode page = caller.post(call + "&cursor=" + cursor.asText(), "").ok();
      pages.add(page);
      cursor = page.get("next_cursor");
    }
    return pages;
  }
}
