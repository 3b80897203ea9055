package io.triggerd.temporal;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An unfired trigger, and the activity that registered it. */
record Wait(UUID triggerId, @Nullable String key, Activity activity) {}
