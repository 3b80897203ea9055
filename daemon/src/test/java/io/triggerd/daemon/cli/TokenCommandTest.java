package io.triggerd.daemon.cli;

import static io.triggerd.daemon.TestDaemon.Shared.DAEMON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenCommandTest {
  @TempDir Path home;

  private Shell shell(String token) {
    return new Shell(home)
        .export("TRIGGERD_URL", DAEMON.daemon.uri().toString())
        .export("TRIGGERD_TOKEN", token);
  }

  @Test
  void aTokenIsCreatedUsedListedAndRevoked() {
    Shell admin = shell(DAEMON.daemon.adminToken());
    String secret =
        admin
            .run(
                "token create etl --namespace shells --level wait --connection fake_default --assume a --assume b")
            .ok();
    Shell team = shell(secret);

    team.run("wait fake.job job=done --key ours").ok();
    team.run("token list").assertEnded(5, "admin token");
    assertThat(admin.run("token list").ok())
        .containsPattern("etl +shells +wait +fake_default +a,b")
        .doesNotContain(secret);
    assertThat(admin.run("list --key ours --json").json()).isEmpty();
    assertThat(
            admin
                .export("TRIGGERD_NAMESPACE", "shells")
                .run("list --key ours --json")
                .json()
                .at("/0/registered_by/token")
                .asText())
        .isEqualTo("etl");

    admin.run("token revoke etl").ok();
    team.run("list").assertEnded(5, "revoked");
    admin.run("token revoke etl").assertEnded(2, "No token has that name");
    admin
        .run("token create x --namespace y --level write")
        .assertEnded(2, "level: 'write' is not known");
  }

  @Test
  void commasSeparateConnectionsAndIdentitiesButNotPartsOfARolesName() {
    Shell admin = shell(DAEMON.daemon.adminToken());
    String account = "reader@acme.iam.gserviceaccount.com";
    String role = "arn:aws:iam::123456789012:role/a,b";
    String assumes = String.join(",", role, account, role + "2");

    admin.run("token create commas -n commas --connection one,two --assume", assumes).ok();

    JsonNode token = admin.run("token list -n commas --json").json().get(0);
    assertThat(token.path("connections")).map(JsonNode::asText).containsExactly("one", "two");
    assertThat(token.path("assumes"))
        .map(JsonNode::asText)
        .containsExactlyInAnyOrder(role, account, role + "2");
  }

  @Test
  void anEditReplacesOnlyWhatItNames() {
    Shell admin = shell(DAEMON.daemon.adminToken());
    String create =
        "token create narrow -n edits --level wait --connection fake_default --assume a";
    Shell team = shell(admin.run(create + " --type time.* --expires-in 1d").ok());
    team.run("submit fake.job job=done").assertEnded(5, "fake.job");
    team.pipe(
            "- {type: time.after, args: {delta: 1}}\n- {type: fake.job, args: {job: a}}",
            "submit -")
        .assertEnded(5, "standard input, line 2: ");
    assertThat(team.run("status").err()).contains("This token expires in 23h");

    assertThat(admin.run("token edit narrow --types fake.job,time.* --assumes", "").ok())
        .containsPattern("fake_default +- +fake.job,time.\\* +20");
    team.run("submit fake.job job=done").ok();
    assertThat(admin.run("token edit narrow --types all --expires-in never").ok())
        .containsPattern("all +never");
    admin.run("token edit narrow").assertEnded(2, "say what to change");
  }
}
