package io.triggerd.triggers.dataproc;

import io.triggerd.api.Arg;
import io.triggerd.api.Host;
import io.triggerd.api.Plan;
import io.triggerd.google.GoogleArgs;
import io.triggerd.google.GoogleNames;
import io.triggerd.google.GooglePins;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import io.triggerd.support.ServiceArgs;
import org.jspecify.annotations.Nullable;

/** Airflow's DataprocOperationTrigger. */
public record OperationTrigger(
    @Arg(
            value = "The operation's full name, which also gives its project.",
            pattern = Operations.NAME,
            expects = "a name such as projects/my-project/regions/us-central1/operations/ID")
        String name,
    @Arg(
            value = "DIAGNOSE makes the payload a diagnosis's.",
            pattern = "DIAGNOSE",
            expects = "DIAGNOSE, or null")
        @Nullable String operationType,
    WaitArgs common)
    implements ServiceArgs<Dataproc, GooglePins> {
  @Override
  public GooglePins pin(Host host) {
    CommonArgs base = common.base();
    GoogleArgs given = base.google();
    String project = GoogleNames.project("name", Operations.Name.parse(name).project());
    GoogleArgs inItsProject =
        new GoogleArgs(project, given.gcpConnId(), given.impersonationChain());
    return new CommonArgs(inItsProject, base.region(), base.interval()).pin(host);
  }

  @Override
  public void check() {
    String region = Operations.Name.parse(name).region();
    if (!region.equals(common.base().region())) {
      throw new InvalidInputException(
          "region", "must be the operation's own, " + Text.quote(region));
    }
  }

  @Override
  public Plan plan(Dataproc api) {
    return common
        .plan(new Operations(api).awaitEnd(name, common.interval(), operationType != null))
        .withErrorPayload(Operations::errorPayload);
  }
}
