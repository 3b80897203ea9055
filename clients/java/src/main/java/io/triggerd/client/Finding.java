package io.triggerd.client;

import org.jspecify.annotations.Nullable;

/** One check of an identity: what was tried, the result and, if it failed, the fix. */
public record Finding(String check, boolean ok, String detail, @Nullable String fix) {}
