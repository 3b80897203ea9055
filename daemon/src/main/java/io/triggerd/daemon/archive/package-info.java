/** Writes triggers to a bucket or a folder before they are pruned, and finds them there. */
@NullMarked
package io.triggerd.daemon.archive;

import org.jspecify.annotations.NullMarked;
