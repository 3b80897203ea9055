package io.triggerd.client;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A team's token to create, and all that it allows.
 *
 * @param level read, wait or change
 * @param assumes the accounts that it may impersonate and the roles that it may assume
 * @param metrics whether it may read the metrics of all namespaces
 * @param types those that it may register, where {@code glue.*} is a whole service; null for all
 * @param expiresIn null for never
 */
public record TokenSpec(
    String name,
    String namespace,
    String level,
    List<String> connections,
    List<String> assumes,
    boolean metrics,
    @Nullable List<String> types,
    @Nullable Duration expiresIn) {}
