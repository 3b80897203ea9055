package io.triggerd.daemon.cli.input;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads plain text that holds triggers' ids, as {@code triggerd submit} prints them. */
final class IdReader {
  private static final Pattern WORD = Pattern.compile("[^\\h,;\\uFEFF]+");

  private IdReader() {}

  static List<Document> read(InputFile file) {
    List<Document> words = new ArrayList<>();
    List<String> lines = file.text().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String where = file.at(i + 1);
      WORD.matcher(lines.get(i).split("#", 2)[0])
          .results()
          .forEach(word -> words.add(new Document(where, TextNode.valueOf(word.group()))));
    }
    return words;
  }
}
