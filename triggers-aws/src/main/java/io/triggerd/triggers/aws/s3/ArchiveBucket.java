package io.triggerd.triggers.aws.s3;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.ObjectStore;
import io.triggerd.aws.AwsArgs;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A bucket that holds the daemon's archive. Each call uses the connection as it is defined then.
 */
record ArchiveBucket(Host host, String name, @Nullable String connection, Gate gate)
    implements ObjectStore {
  ArchiveBucket {
    if (!name.matches(Location.BUCKET)) {
      throw new InvalidInputException(
          "", Text.quote(name) + " is not the name of a general purpose bucket");
    }
  }

  @Override
  public void put(String key, byte[] content) {
    s3().put(gate, new Location(name, key), content).join();
  }

  @Override
  public byte[] get(String key) {
    return s3().get(gate, new Location(name, key)).join();
  }

  @Override
  public List<String> list(String folder) {
    List<String> keys = new ArrayList<>();
    s3().list(
            gate,
            new Location(name, folder),
            request -> {},
            page -> {
              page.forEach(object -> keys.add(object.key()));
              return completedFuture(true);
            })
        .join();
    return keys;
  }

  private S3 s3() {
    String id = Objects.requireNonNullElse(connection, AwsArgs.DEFAULT_CONNECTION);
    return S3.of(host, new AwsArgs(id, null, List.of(), null, null).pin(host));
  }
}
