package io.triggerd.client;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A token that exists. {@link TokenSpec} explains the fields.
 *
 * @param expiresAt null for never. An expired token stays listed until it is revoked.
 */
public record TokenInfo(
    String name,
    String namespace,
    String level,
    List<String> connections,
    List<String> assumes,
    boolean metrics,
    @Nullable List<String> types,
    Instant createdAt,
    @Nullable Instant expiresAt) {}
