package io.triggerd.daemon.cli;

import io.triggerd.serialization.WireName;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** An option's choices as they are typed. By default, picocli would offer them in upper case. */
abstract class WireNames implements Iterable<String> {
  private final List<String> names;

  WireNames(WireName[] values) {
    names = Stream.of(values).map(WireName::wireName).toList();
  }

  @Override
  public Iterator<String> iterator() {
    return names.iterator();
  }
}
