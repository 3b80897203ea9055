/** A cluster under faults, judged by what the cloud and a consumer saw. See docs/testing.md. */
@NullMarked
package io.triggerd.benchmarks.chaos;

import org.jspecify.annotations.NullMarked;
