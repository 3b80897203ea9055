package io.triggerd.testkit;

import io.triggerd.serialization.Json;
import io.triggerd.serialization.TriggerSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the registrations that a manual shows, so that a test can run them as they are written. */
public final class Examples {
  private static final Pattern REGISTRATION =
      Pattern.compile("(?s)```json\\s+(\\{\\s*\"type\".*?)```");

  private Examples() {}

  /** The JSON blocks of a Markdown file that begin with a {@code type}, in order. */
  public static List<TriggerSpec> in(String file) throws IOException {
    return REGISTRATION
        .matcher(Files.readString(Path.of(file)))
        .results()
        .map(block -> TriggerSpec.parse(Json.parseInput(file, block.group(1))))
        .toList();
  }
}
