package io.triggerd.google;

import org.jspecify.annotations.Nullable;

/** The gcloud commands that grant a role, which a denial suggests as its fix. */
final class GrantCommands {
  private GrantCommands() {}

  static String onProject(String project, @Nullable String account, String role) {
    return grant("projects", project.isEmpty() ? "PROJECT" : project, account, role);
  }

  static String onBucket(String bucket, @Nullable String account, String role) {
    return grant("storage buckets", "gs://" + shellWord(bucket, "BUCKET"), account, role);
  }

  static String toReadSecret(String project, String secret, @Nullable String account) {
    return grant(
        "secrets", secret + " --project=" + project, account, "roles/secretmanager.secretAccessor");
  }

  static String toImpersonate(String target, @Nullable String account) {
    return grant("iam service-accounts", target, account, "roles/iam.serviceAccountTokenCreator");
  }

  /** Lets {@code account} start work whose machines run as {@code target}. */
  static String toActAs(String target, @Nullable String account) {
    return grant("iam service-accounts", target, account, "roles/iam.serviceAccountUser");
  }

  /** A reply's text enters a command that people paste only if a shell takes it for one word. */
  static String shellWord(String text, String placeholder) {
    return text.matches("\\w[\\w./:@-]{0,230}") ? text : placeholder;
  }

  private static String grant(
      String group, String resource, @Nullable String account, String role) {
    return "gcloud %s add-iam-policy-binding %s --member=%s --role=%s"
        .formatted(group, resource, member(account), role);
  }

  /** How IAM names an account in a policy. */
  private static String member(@Nullable String account) {
    if (account == null || !account.matches("[\\w.+-]+@[\\w.-]+")) {
      return "PRINCIPAL";
    }
    return (account.endsWith(".gserviceaccount.com") ? "serviceAccount:" : "user:") + account;
  }
}
