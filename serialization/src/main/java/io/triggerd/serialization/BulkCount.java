package io.triggerd.serialization;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How many triggers a retry or a cancel by filter would change.
 *
 * @param stops how many of them a cancel would ask to stop their jobs
 * @param cursor makes the real call leave out triggers that are newer; null if there are none
 */
public record BulkCount(long count, long stops, @Nullable UUID cursor) {}
