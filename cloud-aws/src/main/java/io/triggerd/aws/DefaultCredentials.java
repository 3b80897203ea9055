package io.triggerd.aws;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Host;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProcessCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;

/**
 * The credentials and region from the daemon's environment: AWS's default chain and its profiles.
 * Its methods block.
 *
 * <p>The SDK has a chain of its own, but that calls STS with its own client, which bypasses the
 * connection's endpoint, proxy and trust. So the chain is followed here, and the SDK supplies only
 * the credentials of a process, a container or an instance.
 */
record DefaultCredentials(Host host) {
  private static final String SESSION_NAME = "triggerd";
  private static final Pattern SETTING_NAME = Pattern.compile("(?m)^\\w+");

  Optional<String> region(Optional<String> profile) {
    return variable("AWS_REGION")
        .or(() -> variable("AWS_DEFAULT_REGION"))
        .or(
            () ->
                profiles()
                    .profile(profile.or(() -> selectedProfile()).orElse("default"))
                    .flatMap(found -> found.property("region")));
  }

  AwsCredentials defaultChain(Sts sts) {
    return environmentKeys()
        .or(() -> environmentWebIdentity(sts))
        .or(() -> selectedProfile().map(name -> profile(name, sts)))
        .or(
            () ->
                profiles()
                    .profile("default")
                    .filter(DefaultCredentials::hasCredentials)
                    .map(found -> profile(found.name(), sts)))
        .orElseGet(() -> inContainer() ? container() : instance());
  }

  AwsCredentials profile(String name, Sts sts) {
    return profile(profiles(), name, sts, new HashSet<>());
  }

  private AwsCredentials profile(ProfileFile file, String name, Sts sts, Set<String> visited) {
    Profile profile = file.profile(name).orElseThrow(() -> badProfile(name, "does not exist"));
    if (!visited.add(name)) {
      throw badProfile(name, "is part of a loop of source_profile settings");
    }
    Optional<String> role = profile.property("role_arn");
    if (role.isEmpty()) {
      return withoutRole(file, profile, sts);
    }
    if (profile.property("mfa_serial").isPresent()) {
      throw badProfile(name, "needs an MFA code, which a daemon cannot ask for");
    }
    AssumeRoleRequest request =
        AssumeRoleRequest.builder()
            .roleArn(role.get())
            .roleSessionName(profile.property("role_session_name").orElse(SESSION_NAME))
            .externalId(profile.property("external_id").orElse(null))
            .durationSeconds(durationSeconds(profile))
            .build();
    Optional<String> tokenFile = profile.property("web_identity_token_file");
    return tokenFile.isPresent()
        ? sts.assumeWithToken(tokenFile.get(), request).join()
        : sts.assume(source(file, profile, sts, visited), request).join();
  }

  private static @Nullable Integer durationSeconds(Profile profile) {
    try {
      return profile.property("duration_seconds").map(Integer::valueOf).orElse(null);
    } catch (NumberFormatException e) {
      throw badProfile(profile.name(), "has a duration_seconds that is not a whole number");
    }
  }

  private AwsCredentials withoutRole(ProfileFile file, Profile profile, Sts sts) {
    if (profile.property("sso_role_name").isPresent()) {
      Path cache = inHome("sso/cache").orElseThrow(() -> missing("HOME is not set"));
      return new SingleSignOn(sts.identity(), cache, host.clock()).credentials(file, profile);
    }
    Optional<String> command = profile.property("credential_process");
    if (command.isPresent()) {
      return fromProcess(command.get());
    }
    return keys(profile)
        .orElseThrow(
            () ->
                badProfile(
                    profile.name(), "has no keys, role_arn, sso_role_name or credential_process"));
  }

  @SuppressWarnings("deprecation") // A profile gives the command as one line, for the shell.
  private static AwsCredentials fromProcess(String command) {
    try (var provider = ProcessCredentialsProvider.builder().command(command).build()) {
      return provider.resolveCredentials();
    }
  }

  private static Optional<AwsCredentials> keys(Profile profile) {
    return AwsConnection.keys(
        "aws_access_key_id",
        profile.property("aws_access_key_id"),
        profile.property("aws_secret_access_key"),
        profile.property("aws_session_token"));
  }

  private AwsCredentials source(ProfileFile file, Profile profile, Sts sts, Set<String> visited) {
    String name = profile.name();
    Optional<String> source = profile.property("source_profile");
    if (source.isPresent() && !source.get().equals(name)) {
      return profile(file, source.get(), sts, visited);
    }
    Optional<AwsCredentials> credentials =
        switch (profile.property("credential_source").orElse("")) {
          case "Environment" -> environmentKeys();
          case "EcsContainer" -> Optional.of(container());
          case "Ec2InstanceMetadata" -> Optional.of(instance());
          default -> keys(profile);
        };
    return credentials.orElseThrow(() -> badProfile(name, "has nothing to assume its role with"));
  }

  private static boolean hasCredentials(Profile profile) {
    return Stream.of(
            "aws_access_key_id", "role_arn", "credential_process", "sso_role_name", "login_session")
        .anyMatch(profile.properties()::containsKey);
  }

  private Optional<AwsCredentials> environmentKeys() {
    return AwsConnection.keys(
        "AWS_ACCESS_KEY_ID",
        variable("AWS_ACCESS_KEY_ID"),
        variable("AWS_SECRET_ACCESS_KEY"),
        variable("AWS_SESSION_TOKEN"));
  }

  private Optional<AwsCredentials> environmentWebIdentity(Sts sts) {
    return variable("AWS_WEB_IDENTITY_TOKEN_FILE")
        .map(
            file ->
                sts.assumeWithToken(
                        file,
                        AssumeRoleRequest.builder()
                            .roleArn(
                                variable("AWS_ROLE_ARN")
                                    .orElseThrow(() -> missing("AWS_ROLE_ARN is not set")))
                            .roleSessionName(variable("AWS_ROLE_SESSION_NAME").orElse(SESSION_NAME))
                            .build())
                    .join());
  }

  private boolean inContainer() {
    return variable("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI").isPresent()
        || variable("AWS_CONTAINER_CREDENTIALS_FULL_URI").isPresent();
  }

  private static AwsCredentials container() {
    try (var provider = ContainerCredentialsProvider.builder().build()) {
      return provider.resolveCredentials();
    } catch (SdkException e) {
      // The variables say that the container has credentials, so a failure is temporary.
      throw new CloudException(Kind.TRANSIENT, "The container's credentials: " + e.getMessage());
    }
  }

  private AwsCredentials instance() {
    if (variable("AWS_EC2_METADATA_DISABLED").map(Boolean::parseBoolean).orElse(false)) {
      throw missing("instance metadata is turned off");
    }
    try (var provider = InstanceProfileCredentialsProvider.builder().build()) {
      return provider.resolveCredentials();
    } catch (SdkException e) {
      throw missing("instance metadata gave none");
    }
  }

  private ProfileFile profiles() {
    ProfileFile.Aggregator files = ProfileFile.aggregator();
    read("AWS_SHARED_CREDENTIALS_FILE", "credentials", ProfileFile.Type.CREDENTIALS)
        .ifPresent(files::addFile);
    read("AWS_CONFIG_FILE", "config", ProfileFile.Type.CONFIGURATION).ifPresent(files::addFile);
    return files.build();
  }

  private Optional<ProfileFile> read(String variable, String name, ProfileFile.Type type) {
    return variable(variable)
        .map(Path::of)
        .or(() -> inHome(name))
        .filter(Files::isRegularFile)
        .map(path -> parse(path, type));
  }

  private static ProfileFile parse(Path file, ProfileFile.Type type) {
    try {
      String text = Files.readString(file).replace("\uFEFF", "");
      // AWS's command line and boto3 read a setting's name in any case, and the SDK does not.
      text = SETTING_NAME.matcher(text).replaceAll(name -> name.group().toLowerCase(Locale.ROOT));
      return ProfileFile.builder().content(text).type(type).build();
    } catch (IllegalArgumentException | IOException e) {
      throw new InvalidInputException(
          file.toString(), "cannot be read as AWS profiles in UTF-8: " + e);
    }
  }

  private Optional<Path> inHome(String name) {
    return variable("HOME").map(home -> Path.of(home, ".aws", name));
  }

  private Optional<String> selectedProfile() {
    return variable("AWS_PROFILE").or(() -> variable("AWS_DEFAULT_PROFILE"));
  }

  private Optional<String> variable(String name) {
    return AwsConnection.nonEmpty(host.environment().get(name));
  }

  static CloudException badProfile(String name, String problem) {
    return new CloudException(Kind.DENIED, "AWS profile " + Text.quote(name) + " " + problem)
        .withFix("Check ~/.aws/config and ~/.aws/credentials of the user that runs the daemon.");
  }

  private static CloudException missing(String detail) {
    return new CloudException(Kind.DENIED, "The daemon has no AWS credentials: " + detail)
        .withFix(
            "Define the connection with keys or a profile, or give the daemon a role or"
                + " AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
  }
}
