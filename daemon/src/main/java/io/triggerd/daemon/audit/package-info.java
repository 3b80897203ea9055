/** The audit log: who changed tokens, settings or the cloud, and who was refused. */
@NullMarked
package io.triggerd.daemon.audit;

import org.jspecify.annotations.NullMarked;
