package io.triggerd.triggers.gcs;

import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.Gate;
import io.triggerd.api.ObjectStore;
import io.triggerd.google.GoogleArgs;
import io.triggerd.google.GoogleClient;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.support.Paging;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bucket that holds the daemon's archive. Each call uses the connection as it is defined then.
 */
record ArchiveBucket(GoogleClient google, String name, @Nullable String connection, Gate gate)
    implements ObjectStore {
  ArchiveBucket {
    if (!name.matches(StorageArgs.BUCKET)) {
      throw new InvalidInputException(
          "", Text.quote(name) + " is not a bucket's name, which has 3 to 222 of a-z 0-9 . _ -");
    }
  }

  @Override
  public void put(String object, byte[] content) {
    bucket().upload(gate, object, content).join();
  }

  @Override
  public byte[] get(String object) {
    return bucket().download(gate, object).join();
  }

  @Override
  public List<String> list(String folder) {
    Paging.Reader<ObjectNames> pages = bucket().names(gate, "prefix", folder);
    return Paging.collect(pages.map(page -> new Paging.Part<>(page.names(), page.next()))).join();
  }

  private Bucket bucket() {
    String id = requireNonNullElse(connection, GoogleArgs.DEFAULT_CONNECTION);
    return new Bucket(google, google.pinIdentity(new GoogleArgs(null, id, null)), name);
  }
}
