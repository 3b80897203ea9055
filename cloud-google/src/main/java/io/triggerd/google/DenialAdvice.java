package io.triggerd.google;

import static io.triggerd.google.GrantCommands.shellWord;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to fix a denial. Google answers 403 for many causes besides a missing role, and granting a
 * role for one of those widens access and fixes nothing.
 *
 * @param cause Google's {@code ErrorInfo} reason, or empty if the reply gives no sign of one
 * @param fix null if nothing is known to help
 */
record DenialAdvice(String cause, @Nullable String fix) {
  static final String MISSING_PERMISSION = "IAM_PERMISSION_DENIED";
  private static final String CANNOT_ACT_AS = "CANNOT_ACT_AS";

  /** Dataflow says this with a 403, and Dataproc with a 400. */
  private static final Pattern ACT_AS =
      Pattern.compile(
          "(?i)(?:cannot|not authorized to) act as service account(?: '?([\\w.-]+@[\\w.-]*\\w))?");

  /** Causes by their wording, for the APIs that send no {@code ErrorInfo}. The first match wins. */
  private static final List<Map.Entry<String, Pattern>> WORDINGS =
      List.of(
          wording(
              "SECURITY_POLICY_VIOLATED",
              "prohibited by organization's policy|VPC Service Controls"),
          wording(
              "BILLING_DISABLED",
              "billingNotEnabled|accountDisabled|billing (has not been|is not|to be) enabled"),
          wording("SERVICE_DISABLED", "accessNotConfigured|has not been used in project"),
          wording("ACCESS_TOKEN_SCOPE_INSUFFICIENT", "insufficient authentication scopes"),
          wording("RESOURCE_QUOTA_EXCEEDED", "quotaExceeded|Quota exceeded"),
          wording("CONSUMER_INVALID", "Permission denied on resource project"),
          wording(
              MISSING_PERMISSION,
              "permission|accessDenied|Access Denied|does not have \\S+ access"));

  /** A permission's name. Its first part is the service. */
  private static final Pattern PERMISSION =
      Pattern.compile(
          "\\b(bigquery|cloudkms|compute|dataflow|dataproc|iam|secretmanager|serviceusage|storage)"
              + "\\.(?!googleapis|gserviceaccount)[a-zA-Z]{1,40}\\.[a-zA-Z]{1,40}\\b");

  static boolean isAboutActingAs(String message) {
    return ACT_AS.matcher(message).find();
  }

  /**
   * @param words the reply's message, and its older {@code errors[].reason}
   * @param info the reply's {@code ErrorInfo}, if it has one
   * @param grant gives the role that usually allows the call
   */
  static DenialAdvice of(
      String words, JsonNode info, @Nullable String caller, @Nullable String grant) {
    Matcher actAs = ACT_AS.matcher(words);
    if (actAs.find()) {
      return new DenialAdvice(
          CANNOT_ACT_AS,
          GrantCommands.toActAs(
              shellWord(requireNonNullElse(actAs.group(1), ""), "WORKERS_ACCOUNT"), caller));
    }
    String cause = info.hasNonNull("reason") ? info.path("reason").asText() : causeIn(words);
    String service = shellWord(info.at("/metadata/service").asText(), "SERVICE");
    String project =
        shellWord(info.at("/metadata/consumer").asText(), "PROJECT").replace("projects/", "");
    return new DenialAdvice(
        cause,
        switch (cause) {
          case MISSING_PERMISSION ->
              forPermission(info.at("/metadata/permission").asText(words), grant);
          case "SERVICE_DISABLED" -> "gcloud services enable " + service + " --project=" + project;
          case "BILLING_DISABLED" ->
              "gcloud billing projects link " + project + " --billing-account=ACCOUNT_ID";
          case "USER_PROJECT_DENIED" ->
              GrantCommands.onProject(project, caller, "roles/serviceusage.serviceUsageConsumer");
          case "ACCESS_TOKEN_SCOPE_INSUFFICIENT" ->
              "Give the connection, or the machine, the scope " + GoogleConnection.CLOUD_PLATFORM;
          case "SECURITY_POLICY_VIOLATED" ->
              "Run triggerd inside the VPC Service Controls perimeter, or have its administrator add an ingress rule for this account";
          case "CONSUMER_INVALID" ->
              "Check the project's id, and that the project has not been deleted";
          case "RESOURCE_QUOTA_EXCEEDED" ->
              "Wait for the quota to renew, or ask Google to raise it";
          default -> null;
        });
  }

  /** A launch can also lack another service's permission, such as one to read its template. */
  private static @Nullable String forPermission(String words, @Nullable String grant) {
    Matcher named = PERMISSION.matcher(words);
    return named.find() && (grant == null || !grant.contains("roles/" + named.group(1) + "."))
        ? "Give the account the permission "
            + named.group()
            + " on the resource that the message names"
        : grant;
  }

  private static String causeIn(String words) {
    return WORDINGS.stream()
        .filter(wording -> wording.getValue().matcher(words).find())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse("");
  }

  private static Map.Entry<String, Pattern> wording(String cause, String regex) {
    return Map.entry(cause, Pattern.compile(regex, Pattern.CASE_INSENSITIVE));
  }
}
