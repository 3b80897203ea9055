package io.triggerd.google;

import org.jspecify.annotations.Nullable;

/**
 * A predefined role that allows a call.
 *
 * @param bucket where the role is granted, or null for the project
 */
public record Role(String name, @Nullable String bucket) {
  /** The command that gives the role to {@code account}. */
  String grant(String project, @Nullable String account) {
    return bucket == null
        ? GrantCommands.onProject(project, account, name)
        : GrantCommands.onBucket(bucket, account, name);
  }
}
