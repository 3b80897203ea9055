/**
 * Identity, transport and error classification that Google's plug-ins share, behind {@link
 * io.triggerd.google.GoogleClient}.
 */
@NullMarked
package io.triggerd.google;

import org.jspecify.annotations.NullMarked;
