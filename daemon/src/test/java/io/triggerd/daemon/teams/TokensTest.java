package io.triggerd.daemon.teams;

import static io.triggerd.daemon.FakePlugin.spec;
import static io.triggerd.daemon.TestDaemon.Shared.DAEMON;
import static io.triggerd.daemon.TestDaemon.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.daemon.ApiCaller;
import io.triggerd.daemon.CapturedLog;
import io.triggerd.daemon.audit.Audit;
import io.triggerd.store.sql.TokenTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Tokens' types, expiry and editing, and what the audit log says of their use. */
class TokensTest {
  private static final String GRANTS = "'level': 'change', 'connections': ['fake_default']";
  private static final String TIMER = "{'type': 'time.after', 'args': {'delta': '1h'}}";
  private static final String STOPPING =
      "{'type': 'fake.job', 'args': {'job': 'j', 'cancel_on_kill': true}}";

  private final String name = UUID.randomUUID().toString();

  @Test
  void aTokenRegistersRetriesAndStopsOnlyItsTypesWhichCanBeEdited() {
    ApiCaller team = team("'types': ['fake.*']");
    String trigger = team.register(STOPPING);
    team.post("/v1/triggers", TIMER).assertRefused(403, "does not list the type 'time.after'");
    team.post("/v1/triggers?dry_run=true", TIMER).assertRefused(403, "time.after");

    JsonNode edited = edit("{'types': ['time.after']}").ok().get("token");

    assertThat(edited.get("connections").toString()).contains("fake_default");
    team.register(TIMER);
    team.post(trigger + "/cancel", "").assertRefused(403, "fake.job");
    DAEMON.admin.with("Triggerd-Namespace", name).post(trigger + "/cancel", "").ok();
    team.awaitEvent(trigger);
    team.post(trigger + "/retry", "").assertRefused(403, "fake.job");
    edit("{'types': []}").ok();
    team.post("/v1/triggers", TIMER).assertRefused(403, "time.after");
    edit("{'types': null, 'connections': []}").ok();
    team.register(TIMER);
    team.post("/v1/triggers", spec("j")).assertRefused(403, "fake_default");
  }

  @Test
  void aServiceIsNoPrefixOfAnother() {
    assertThat(TypePatterns.matches("emr.*", "emr.add_steps")).isTrue();
    assertThat(TypePatterns.matches("emr.*", "emr_serverless.job")).isFalse();
    assertThat(TypePatterns.matches("emr.step", "emr.steps")).isFalse();
  }

  @Test
  void anExpiredTokenIsRefusedUntilItIsExtended() {
    ApiCaller team = team("'expires_in': 0.001");
    eventually().untilAsserted(() -> team.get("/v1/queues").assertRefused(401, name, "expired at"));

    edit("{'expires_in': '90d'}").ok();

    JsonNode overview = team.get("/v1/overview").ok();
    assertThat(Instant.parse(overview.at("/caller/expires_at").asText()))
        .isAfter(Instant.parse(overview.get("at").asText()).plus(Duration.ofDays(89)));
    assertThat(edit("{'expires_in': null}").ok().at("/token/expires_at").isNull()).isTrue();
  }

  /** Such a node looks a token up by its plain SHA-256, and would ignore its types and expiry. */
  @Test
  void aNodeOfTheFirstReleaseCannotMatchARestrictedToken() {
    team("'expires_in': '1h'");
    List<Boolean> matched = new ArrayList<>(List.of(hasPlainHash()));
    for (String change : List.of("{'expires_in': null}", "{'types': ['fake.*']}")) {
      edit(change).ok();
      matched.add(hasPlainHash());
    }

    assertThat(matched).containsExactly(false, true, false);
  }

  private boolean hasPlainHash() {
    return new TokenTable(DAEMON.database())
        .rows().stream()
            .anyMatch(row -> row.name().equals(name) && row.hash().matches("\\p{XDigit}{64}"));
  }

  @Test
  void badEditsAreRefusedByName() {
    edit("{'types': ['glue.*']}").assertRefused(404, "No token");
    team("");
    edit("{'types': ['glu.*']}").assertRefused(400, "types", "did you mean 'glue.*'");
    edit("{'types': ['*']}").assertRefused(400, "types");
    edit("{'expires_in': 0}").assertRefused(400, "expires_in", "more than 0");
    edit("{'namespace': 'other'}").assertRefused(400, "namespace", "not a known field");
    edit("{}").assertRefused(400, "must have");
  }

  @Test
  void theAuditLogNamesWhoChangedWhatAndWhoWasRefused() {
    try (CapturedLog log = new CapturedLog("INFO")) {
      String secret = DAEMON.token(name, name, GRANTS);
      ApiCaller team = DAEMON.admin.as(secret);
      team.register(spec("plain"));
      String trigger = team.register(STOPPING);
      team.post(trigger + "/cancel", "{'force': true}").ok();
      team.awaitEvent(trigger);
      team.post(trigger + "/retry", "").ok();
      edit("{'types': []}").ok();
      team.post("/v1/triggers/batch", "{'on_error': 'drop', 'triggers': [" + TIMER + "]}").ok();
      team.post("/v1/tokens/" + secret + "/revoke", "").assertRefused(403, "admin");
      DAEMON.admin.post("/v1/tokens/" + name + "/revoke", "").ok();

      assertThat(
              log.text().lines().filter(line -> line.contains(" Audit: ") && line.contains(name)))
          .map(
              line ->
                  line.replaceAll(".* action=(\\S+) actor=(\\S+) address=127.0.0.1 .*", "$1 $2")
                      .replace(name, "team"))
          .containsExactly(
              "token.create admin",
              "trigger.register team",
              "trigger.cancel team",
              "trigger.retry team",
              "token.edit admin",
              "refusal team",
              "refusal team",
              "token.revoke admin");
      assertThat(log.text())
          .contains("trigger_ids=" + trigger.replaceAll(".*/", ""))
          .doesNotContain(secret);
    }
  }

  @Test
  void aFloodOfRefusalsIsCountedAndHidesNoOtherTokens() {
    AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
    Audit audit = new Audit(now::get);
    try (CapturedLog log = new CapturedLog("INFO")) {
      for (int i = 0; i < 1_000; i++) {
        audit.refused(new Audit.Who(name, null, null, "::1"), "GET /", 401, "flood");
      }
      audit.refused(new Audit.Who("other", null, null, "::1"), "GET /", 403, "single");
      now.set(Instant.EPOCH.plusSeconds(60));
      audit.refused(new Audit.Who(name, null, null, "::1"), "GET /", 401, "flood");

      assertThat(log.text().lines().filter(line -> line.contains("Audit: flood"))).hasSize(31);
      assertThat(log.text()).contains("Audit: single", "970 more refusals");
    }
  }

  private ApiCaller team(String more) {
    return DAEMON.admin.as(DAEMON.token(name, name, GRANTS, more));
  }

  private ApiCaller.Reply edit(String body) {
    return DAEMON.admin.post("/v1/tokens/" + name + "/edit", body);
  }
}
