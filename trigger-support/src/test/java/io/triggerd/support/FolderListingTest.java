package io.triggerd.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FolderListingTest {
  private static final Comparator<String> UTF8_ORDER =
      Comparator.comparing(name -> name.getBytes(UTF_8), Arrays::compareUnsigned);

  /** The last three sort differently in UTF-16, and the last two share their first char. */
  private static final List<String> LETTERS = List.of("a", "é", "Ａ", "😀", "😁");

  @Test
  void everyAnswerIsTrueWhereverThePagesEnd() {
    int answered = 0;
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      List<String> objects = names(random, 40).distinct().sorted(UTF8_ORDER).toList();
      List<String> ids =
          Stream.generate(
                  () -> names(random, 1 + random.nextInt(3)).collect(Collectors.joining(",")))
              .distinct()
              .limit(20)
              .toList();

      Map<String, List<String>> answers = new Store(objects, 1 + random.nextInt(20)).read(ids);

      for (Map.Entry<String, List<String>> answer : answers.entrySet()) {
        assertThat(answer.getValue())
            .as("seed %d", seed)
            .isEqualTo(Stream.of(answer.getKey().split(",")).filter(objects::contains).toList());
      }
      answered += answers.size();
    }
    assertThat(answered).isGreaterThan(4_000);
  }

  @Test
  void theObjectsBetweenTwoRunsOfWantedNamesAreSkipped() {
    Store store = new Store(numbers(0, 10_000, 1, ""), 100);
    List<String> ids =
        Stream.concat(
                numbers(2_000, 50, 1, ".done").stream(), numbers(9_000, 50, 1, ".done").stream())
            .toList();

    assertThat(store.read(ids)).hasSize(100);
    assertThat(store.pages).isEqualTo(2);
  }

  @Test
  void scatteredNamesAreGivenUpAndLeftUnanswered() {
    Store store = new Store(numbers(0, 10_000, 1, ""), 100);

    assertThat(store.read(numbers(0, 50, 200, ".done"))).hasSize(8);
    assertThat(store.pages).isEqualTo(8);
  }

  @Test
  void aListThatIsOutOfOrderIsRefused() {
    assertThatThrownBy(() -> new Store(List.of("c", "a", "b"), 2).read(List.of("a", "b", "c")))
        .hasMessageContaining("does not list names in order");
  }

  private static Stream<String> names(Random random, int count) {
    return Stream.generate(
            () ->
                random
                    .ints(1 + random.nextInt(3), 0, LETTERS.size())
                    .mapToObj(LETTERS::get)
                    .collect(Collectors.joining()))
        .limit(count);
  }

  private static List<String> numbers(int from, int count, int step, String suffix) {
    return IntStream.range(0, count).mapToObj(i -> (100_000 + from + i * step) + suffix).toList();
  }

  /** A watch's id is its names with commas between, and its value is those that exist. */
  private static final class Store extends FolderListing<Boolean, List<String>> {
    private final List<String> objects;
    private final int pageSize;
    int pages;

    Store(List<String> objects, int pageSize) {
      super(Runnable::run);
      this.objects = objects;
      this.pageSize = pageSize;
    }

    Map<String, List<String>> read(List<String> ids) {
      Map<String, List<String>> answers = new HashMap<>();
      String token = null;
      do {
        Listing.Page<List<String>> page = page(ids, token, null).join();
        answers.putAll(page.items());
        token = page.next();
      } while (token != null);
      return answers;
    }

    @Override
    public int getCost(String id, List<String> value) {
      return 1;
    }

    @Override
    protected List<String> names(String id) {
      return List.of(id.split(","));
    }

    @Override
    protected List<String> value(List<String> names, Map<String, Boolean> existing) {
      return names.stream().filter(existing::containsKey).toList();
    }

    @Override
    protected CompletableFuture<Objects<Boolean>> list(Range range, String token, Gate gate) {
      pages++;
      String prefix = new String(range.prefix().getBytes(UTF_8), UTF_8); // As it would be sent.
      List<Map.Entry<String, Boolean>> rest =
          objects.stream()
              .filter(
                  name -> name.startsWith(prefix) && UTF8_ORDER.compare(name, range.first()) >= 0)
              .map(name -> Map.entry(name, true))
              .toList();
      return completedFuture(
          rest.size() > pageSize
              ? new Objects<>(rest.subList(0, pageSize), "next")
              : new Objects<>(rest, null));
    }
  }
}
