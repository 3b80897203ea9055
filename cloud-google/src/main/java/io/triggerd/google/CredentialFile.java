package io.triggerd.google;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Credentials in the JSON form that Google's tools write.
 *
 * @param origin says where they came from, for messages
 */
record CredentialFile(String origin, ObjectNode json) {

  /** The account attached to a machine on Google Cloud, which has no file. */
  static final String METADATA = "metadata_server";

  private static final int MAX_BYTES = 1 << 20;
  private static final Set<String> TYPES =
      Set.of(
          "service_account",
          "authorized_user",
          "external_account",
          "external_account_authorized_user",
          "impersonated_service_account");
  private static final Pattern IMPERSONATED =
      Pattern.compile("/serviceAccounts/([^/]+):generateAccessToken");

  static CredentialFile read(String origin, Path file) {
    String named = origin + " " + Text.quote(file.toString());
    try (InputStream in = Files.newInputStream(file)) {
      return parse(named, in.readNBytes(MAX_BYTES));
    } catch (IOException e) {
      throw new InvalidInputException(
          named, Files.exists(file) ? "is not a file that the daemon can read" : "does not exist");
    }
  }

  static CredentialFile parse(String origin, byte[] bytes) {
    if (!(Json.parseInput(origin, bytes) instanceof ObjectNode json)
        || !TYPES.contains(json.path("type").asText(""))) {
      throw new InvalidInputException(
          origin,
          "must be Google credentials, whose type is one of "
              + String.join(", ", new TreeSet<>(TYPES)));
    }
    // An impersonated account's file names it inside source_credentials.
    json.findValues("universe_domain")
        .forEach(
            domain ->
                GoogleConnection.requirePublicUniverse(
                    "the universe_domain of " + origin, domain.asText("")));
    if (json.hasNonNull("private_key")) {
      // A key that was pasted into a form often has its line ends escaped twice.
      json.put("private_key", json.path("private_key").asText().replace("\\n", "\n"));
    }
    // Google's library fails on a null field, which some tools write for an absent one.
    return new CredentialFile(origin, json.removeNulls());
  }

  String type() {
    return json.path("type").asText();
  }

  /** The account that the credentials act as, where they name it. */
  @Nullable String account() {
    Matcher impersonated =
        IMPERSONATED.matcher(json.path("service_account_impersonation_url").asText(""));
    return impersonated.find()
        ? impersonated.group(1)
        : text("client_email").or(() -> text("account")).orElse(null);
  }

  Optional<String> project() {
    return text("project_id");
  }

  Optional<String> quotaProject() {
    return text("quota_project_id");
  }

  /** What a person should do when Google refuses these credentials. */
  String renewal() {
    return switch (type()) {
      case "service_account" ->
          "gcloud iam service-accounts keys create key.json --iam-account="
              + GrantCommands.shellWord(requireNonNullElse(account(), ""), "PRINCIPAL");
      case "external_account" ->
          "Check the credential_source, and that the workload identity pool accepts its token";
      default -> "gcloud auth application-default login";
    };
  }

  @Override
  public String toString() {
    return type() + " credentials from " + origin;
  }

  private Optional<String> text(String name) {
    return Optional.of(json.path(name).asText("")).filter(value -> !value.isEmpty());
  }
}
