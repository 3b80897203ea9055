package io.triggerd.daemon.cli;

import io.triggerd.daemon.cli.input.ArgEdits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** The short cluster options of Dataproc and EMR, each a flag for the arg of the same name. */
final class ClusterFlags {
  private record Flag(String arg, String label, String description) {}

  private static final List<Flag> FLAGS =
      List.of(
          new Flag("region", "NAME", "The region, whatever the type calls it."),
          new Flag("zone", "NAME", "A new cluster's zone."),
          new Flag("subnet", "NAME", "Its subnet."),
          new Flag("instance_type", "TYPE", "The machine type of all its nodes."),
          new Flag("master_instance_type", "TYPE", "That of its master."),
          new Flag("core_instance_type", "TYPE", "That of its core nodes."),
          new Flag("task_instance_type", "TYPE", "That of its task nodes."),
          new Flag("core_count", "N", "How many core nodes it has."),
          new Flag("task_count", "N", "How many task nodes it has."),
          new Flag("image_version", "VERSION", "Its image version or release."),
          new Flag("image_id", "ID", "Its custom image."),
          new Flag("bootstrap_scripts", "URI,...", "Scripts that its nodes run at start."),
          new Flag("max_idle", "TIME", "How long it may idle before it is deleted."),
          new Flag("pool", "NAME", "Run on a warm cluster of this pool, and leave it running."));

  private final Map<String, OptionSpec> options = new LinkedHashMap<>();

  @Spec
  void addTo(CommandSpec command) {
    for (Flag flag : FLAGS) {
      OptionSpec option =
          OptionSpec.builder(ArgEdits.flag(flag.arg()))
              .type(String.class)
              .paramLabel(flag.label())
              .description(flag.description())
              .order(100 + options.size())
              .build();
      options.put(flag.arg(), option);
      command.addOption(option);
    }
  }

  /** The values given, by the name of their arg. */
  Map<String, String> given() {
    Map<String, String> given = new LinkedHashMap<>();
    options.forEach((arg, option) -> given.put(arg, option.getValue()));
    given.values().removeIf(Objects::isNull);
    return given;
  }
}
