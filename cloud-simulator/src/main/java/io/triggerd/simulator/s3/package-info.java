/** Amazon S3. */
@NullMarked
package io.triggerd.simulator.s3;

import org.jspecify.annotations.NullMarked;
