package io.triggerd.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bucket in which the daemon keeps its archive. Every method blocks, is safe from any thread, and
 * fails with an exception that {@link CloudException#of} classifies.
 */
public interface ObjectStore {
  /** Returns once the object is durable. No reader ever sees a part of it. */
  void put(String name, byte[] content);

  byte[] get(String name);

  /** The whole names of the objects in a folder, whose name ends with a slash. */
  List<String> list(String folder);

  /** Opens the buckets of one vendor. */
  @FunctionalInterface
  interface Provider {
    /**
     * Makes no request, and does not look the connection up.
     *
     * @param connection null for the vendor's default connection
     * @throws io.triggerd.serialization.InvalidInputException if no bucket can have that name
     */
    ObjectStore open(String bucket, @Nullable String connection, Gate gate);
  }
}
