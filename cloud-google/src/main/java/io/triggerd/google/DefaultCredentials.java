package io.triggerd.google;

import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Application Default Credentials: a named file, gcloud's login, or the machine's own account.
 *
 * <p>The library's search is not used because it remembers its first answer for the life of the
 * process, so a later login, or a metadata server that starts late, would never be seen.
 */
final class DefaultCredentials implements CredentialSource {

  private static final String FILE_VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS";
  private static final int METADATA_TIMEOUT_SECONDS = 3;

  private final Host host;

  DefaultCredentials(Host host) {
    this.host = host;
  }

  @Override
  public CredentialFile load() {
    CredentialFile found =
        variable(FILE_VARIABLE)
            .map(path -> CredentialSource.file(FILE_VARIABLE, path).load())
            .or(
                () ->
                    gcloudFile("application_default_credentials.json")
                        .map(file -> CredentialFile.read("gcloud's login", file)))
            .orElseGet(this::machineAccount);
    variable("GOOGLE_CLOUD_QUOTA_PROJECT")
        .ifPresent(project -> found.json().put("quota_project_id", project));
    return found;
  }

  @Override
  public Optional<String> project() {
    return variable("GOOGLE_CLOUD_PROJECT")
        .or(() -> variable("GCLOUD_PROJECT"))
        .or(this::ownProject);
  }

  private Optional<String> ownProject() {
    CredentialFile found = load();
    return found.type().equals(CredentialFile.METADATA)
        ? machineProject()
        : found.project().or(this::gcloudProject);
  }

  private CredentialFile machineAccount() {
    // The library reads this switch from the process, so it holds there too.
    if (Boolean.parseBoolean(variable("NO_GCE_CHECK").orElse(System.getenv("NO_GCE_CHECK")))) {
      throw new InvalidInputException(
          "default credentials",
          "none were found; set "
              + FILE_VARIABLE
              + ", or run gcloud auth application-default login");
    }
    return new CredentialFile(
        "this machine (no " + FILE_VARIABLE + " and no gcloud login)",
        Json.object().put("type", CredentialFile.METADATA));
  }

  private Optional<String> machineProject() {
    String server = variable("GCE_METADATA_HOST").orElse("metadata.google.internal");
    URI uri = URI.create("http://" + server + "/computeMetadata/v1/project/project-id");
    return host.http()
        .send(new Http.Request("GET", uri, Map.of("Metadata-Flavor", "Google"), null))
        .thenApply(
            reply -> Optional.of(reply).filter(ok -> ok.status() == 200).map(Http.Reply::text))
        .orTimeout(METADATA_TIMEOUT_SECONDS, TimeUnit.SECONDS)
        .exceptionally(unreachable -> Optional.empty())
        .join();
  }

  /** What {@code gcloud config set project} chose. */
  private Optional<String> gcloudProject() {
    String active =
        variable("CLOUDSDK_ACTIVE_CONFIG_NAME")
            .or(() -> gcloudLines("active_config").findFirst())
            .orElse("default");
    return variable("CLOUDSDK_CORE_PROJECT")
        .or(
            () ->
                gcloudLines("configurations/config_" + active)
                    .dropWhile(line -> !line.equals("[core]"))
                    .skip(1)
                    .takeWhile(line -> !line.startsWith("["))
                    .map(line -> line.split("\\s*=\\s*", 2))
                    .filter(pair -> pair.length == 2 && pair[0].equals("project"))
                    .map(pair -> pair[1])
                    .findFirst());
  }

  private Stream<String> gcloudLines(String name) {
    Optional<Path> file = gcloudFile(name);
    try {
      return file.isEmpty()
          ? Stream.empty()
          : Files.readAllLines(file.get()).stream().map(String::strip);
    } catch (IOException e) {
      throw new InvalidInputException(
          file.get().toString(), "is not a file that the daemon can read");
    }
  }

  private Optional<Path> gcloudFile(String name) {
    return variable("CLOUDSDK_CONFIG")
        .map(Path::of)
        .or(() -> variable("APPDATA").map(folder -> Path.of(folder, "gcloud")))
        .or(() -> variable("HOME").map(folder -> Path.of(folder, ".config", "gcloud")))
        .map(folder -> folder.resolve(name))
        .filter(Files::exists);
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(host.environment().get(name)).filter(value -> !value.isEmpty());
  }
}
