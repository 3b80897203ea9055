package io.triggerd.daemon.archive;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.ObjectStore;
import io.triggerd.serialization.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;

/** A bucket whose calls a test can make fail. */
final class MemoryBucket implements ObjectStore {
  final Map<String, byte[]> files = new TreeMap<>();
  Runnable beforeAnyCall = () -> {};
  Runnable beforePut = () -> {};
  Runnable afterPut = () -> {};
  int downloads;

  @Override
  public void put(String name, byte[] content) {
    beforeAnyCall.run();
    beforePut.run();
    files.put(name, content);
    afterPut.run();
  }

  @Override
  public byte[] get(String name) {
    beforeAnyCall.run();
    downloads++;
    return files.get(name);
  }

  @Override
  public List<String> list(String folder) {
    beforeAnyCall.run();
    return files.keySet().stream().filter(name -> name.startsWith(folder)).toList();
  }

  /** Every line of every file, read as a query engine would. */
  List<JsonNode> lines() throws IOException {
    List<JsonNode> lines = new ArrayList<>();
    for (byte[] file : files.values()) {
      try (InputStream text = new GZIPInputStream(new ByteArrayInputStream(file))) {
        new String(text.readAllBytes(), StandardCharsets.UTF_8)
            .lines()
            .forEach(line -> lines.add(Json.parseInput("line", line)));
      }
    }
    return lines;
  }
}
