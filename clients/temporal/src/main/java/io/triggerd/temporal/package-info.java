/**
 * A Temporal worker that serves the activity {@code triggerd.wait}. {@link
 * io.triggerd.temporal.Worker} explains how its parts fit together.
 */
@NullMarked
package io.triggerd.temporal;

import org.jspecify.annotations.NullMarked;
