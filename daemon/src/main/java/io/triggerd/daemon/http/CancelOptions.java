package io.triggerd.daemon.http;

import io.triggerd.daemon.audit.Audit;
import io.triggerd.serialization.Fields;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The body of a cancel, of one trigger or of many. */
record CancelOptions(@Nullable Boolean stopJob, boolean force) {
  static CancelOptions parse(RoutingContext context) {
    Fields fields = JsonBody.fields(context, "stop_job", "force");
    return new CancelOptions(fields.flag("stop_job"), Boolean.TRUE.equals(fields.flag("force")));
  }

  void audit(RoutingContext context, List<UUID> ids) {
    String message =
        "Asked to cancel"
            + (stopJob == null ? "" : ", with stop_job " + stopJob)
            + (force ? ", with force" : "");
    Audit.changedTriggers(Authentication.who(context), "trigger.cancel", message, ids);
  }
}
