package io.triggerd.daemon.cli;

import static java.util.Objects.requireNonNull;

import io.triggerd.client.Preview;
import io.triggerd.client.RefusedException;
import io.triggerd.client.TriggerdClient;
import io.triggerd.daemon.cli.input.Document;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerSpec;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import picocli.CommandLine.Mixin;

/** A command that registers what its arguments describe, or with {@code --dry-run} shows it. */
abstract class RegisteringCommand extends ClientCommand {
  private static final int MAX_BATCH = 10_000;
  private static final int MOST_REPEATS_SHOWN = 5;
  private static final Pattern BATCH_ITEM =
      Pattern.compile("triggers\\[(\\d+)][.:]? ?(.*)", Pattern.DOTALL);

  @Mixin final SpecOptions options = new SpecOptions();

  /** A call to the daemon. */
  interface Call<T> {
    T make() throws InterruptedException;
  }

  /** Makes the call, and names the document's file and line if the daemon finds it invalid. */
  static <T> T withLocation(Document document, Call<T> call) throws InterruptedException {
    try {
      return call.make();
    } catch (RefusedException e) {
      if (e.reason() == RefusedException.Reason.INVALID) {
        throw document.refusal(requireNonNull(e.getMessage()));
      }
      throw e;
    }
  }

  /** Registers all or none, and says which of them already existed. */
  final List<Trigger> register(
      TriggerdClient client, List<Document> documents, List<TriggerSpec> specs)
      throws InterruptedException {
    List<Trigger> triggers =
        specs.size() == 1
            ? List.of(withLocation(documents.get(0), () -> client.register(specs.get(0))))
            : registerBatch(client, documents, specs);
    // The client gives a spec without a key a random one, which repeats only if it sends it again.
    noteRepeats(
        IntStream.range(0, specs.size())
            .filter(i -> specs.get(i).key() != null && triggers.get(i).existing())
            .mapToObj(triggers::get)
            .toList());
    return triggers;
  }

  private static List<Trigger> registerBatch(
      TriggerdClient client, List<Document> documents, List<TriggerSpec> specs)
      throws InterruptedException {
    if (specs.size() > MAX_BATCH) {
      throw documents
          .get(MAX_BATCH)
          .refusal("a file may hold 10,000 triggers at most; split it here");
    }
    try {
      return client.registerAll(specs);
    } catch (RefusedException e) {
      Matcher item = BATCH_ITEM.matcher(requireNonNull(e.getMessage()));
      if (item.matches()) {
        String where = documents.get(Integer.parseInt(item.group(1))).where();
        throw new CommandException(ExitCode.of(e), where + ": " + item.group(2));
      }
      throw e;
    }
  }

  private void noteRepeats(List<Trigger> repeats) {
    if (repeats.size() <= MOST_REPEATS_SHOWN) {
      repeats.forEach(this::noteRepeat);
      return;
    }
    long unsuccessful = repeats.stream().filter(TriggerText::isUnsuccessful).count();
    List<String> ignored = repeats.stream().flatMap(t -> t.ignored().stream()).distinct().toList();
    terminal()
        .note(Words.count(repeats.size(), "key") + " already existed, and started nothing new.");
    noteIgnored(ignored);
    if (unsuccessful > 0) {
      terminal()
          .note(
              "%s of them ended without success; %s runs such triggers again."
                  .formatted(Words.number(unsuccessful), command("retry")));
    }
  }

  private void noteRepeat(Trigger trigger) {
    terminal()
        .note(
            "The key %s already existed, and started nothing new. Its trigger was registered at %s, and %s."
                .formatted(
                    Text.quote(requireNonNull(trigger.key())),
                    TriggerText.time(trigger.createdAt()),
                    TriggerText.describeStatus(trigger)));
    noteIgnored(trigger.ignored());
    if (TriggerText.isUnsuccessful(trigger)) {
      terminal().note(command("retry " + trigger.id()) + " runs it again.");
    }
  }

  private void noteIgnored(List<String> fields) {
    if (!fields.isEmpty()) {
      terminal()
          .note(
              "Ignored, because the first registration stands: " + String.join(", ", fields) + ".");
    }
  }

  final ExitCode dryRun(TriggerdClient client, List<Document> documents, List<TriggerSpec> specs)
      throws InterruptedException {
    for (int i = 0; i < specs.size(); i++) {
      TriggerSpec spec = specs.get(i);
      Preview preview = withLocation(documents.get(i), () -> client.preview(spec));
      if (json) {
        terminal().printJson(preview);
      } else {
        terminal().printIndented(preview);
      }
    }
    return ExitCode.SUCCESS;
  }
}
