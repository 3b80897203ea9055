package io.triggerd.benchmarks;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code name=value} arguments of a run. */
public record Options(Map<String, String> values) {
  static Options parse(String[] args) {
    return new Options(
        Stream.of(args)
            .map(arg -> arg.split("=", 2))
            .filter(parts -> parts.length == 2)
            .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1])));
  }

  public String text(String name, String orElse) {
    return values.getOrDefault(name, orElse);
  }

  /** Those of {@code all} that the option lists with commas, or all if it is not given. */
  public List<String> chosen(String name, Collection<String> all) {
    List<String> chosen = List.of(text(name, String.join(",", all)).split(","));
    if (!all.containsAll(chosen)) {
      throw new IllegalArgumentException(name + " takes any of " + String.join(",", all));
    }
    return all.stream().filter(chosen::contains).toList();
  }

  public List<Integer> sizes() {
    return Stream.of(text("sizes", "10,10000,100000").split(",")).map(Integer::valueOf).toList();
  }

  public int number(String name, int orElse) {
    return Integer.parseInt(text(name, Integer.toString(orElse)));
  }
}
