package io.triggerd.triggers.gcs;

import io.triggerd.api.Gate;
import io.triggerd.api.Payloads;
import io.triggerd.api.Source;
import io.triggerd.support.Paging;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** The names of the objects that match a prefix or a glob, as far as a payload could hold them. */
record MatchSource(Bucket bucket, By by) implements Source<List<String>> {
  enum By {
    PREFIX("prefix", "prefix ", Payloads.MAX_LIST_BYTES),
    /** Only whether there is a match is asked, so the first is enough. */
    GLOB("matchGlob", "glob ", 0);

    private final String parameter;
    private final String noun;
    private final int enoughChars;

    By(String parameter, String noun, int enoughChars) {
      this.parameter = parameter;
      this.noun = noun;
      this.enoughChars = enoughChars;
    }
  }

  @Override
  public CompletableFuture<List<String>> get(String url, Gate gate) {
    List<String> names = new ArrayList<>();
    AtomicLong chars = new AtomicLong();
    return Paging.forEach(
            bucket.names(gate, by.parameter, bucket.objectOf(url)),
            page -> {
              for (String name : page.names()) {
                names.add(name);
                // In the payload each name also takes two quotes and a comma.
                if (chars.addAndGet(name.length() + 3) > by.enoughChars) {
                  return null;
                }
              }
              return page.next();
            })
        .thenApply(done -> names);
  }

  @Override
  public String describe(String url) {
    return by.noun + url;
  }

  @Override
  public boolean allowsExtraPolls() {
    return false;
  }
}
