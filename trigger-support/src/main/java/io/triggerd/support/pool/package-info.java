/** Warm cluster pools, for any service whose jobs run on clusters. */
@NullMarked
package io.triggerd.support.pool;

import org.jspecify.annotations.NullMarked;
