package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.cloud.dataproc.v1.BatchesProto;
import com.google.cloud.dataproc.v1.ClustersProto;
import com.google.cloud.dataproc.v1.JobsProto;
import com.google.cloud.dataproc.v1.WorkflowTemplatesProto;
import com.google.protobuf.Descriptors.Descriptor;
import io.triggerd.google.BodySchema.Field;
import io.triggerd.google.BodySchema.Message;
import io.triggerd.google.ProtoDicts;
import io.triggerd.google.RequestBodies;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Secrets;
import io.triggerd.support.NewerFields;
import java.util.List;
import java.util.Map;

/** Google's schemas. Only this class names them, so a daemon without Dataproc never loads them. */
enum Schemas {
  JOB(JobsProto.getDescriptor().findMessageTypeByName("Job")),
  CLUSTER(ClustersProto.getDescriptor().findMessageTypeByName("Cluster")),
  CLUSTER_CONFIG(ClustersProto.getDescriptor().findMessageTypeByName("ClusterConfig")),
  BATCH(BatchesProto.getDescriptor().findMessageTypeByName("Batch")),
  WORKFLOW_TEMPLATE(
      WorkflowTemplatesProto.getDescriptor().findMessageTypeByName("WorkflowTemplate"));

  @SuppressWarnings("ImmutableEnumChecker") // A descriptor never changes once it is built.
  private final Descriptor type;

  Schemas(Descriptor type) {
    this.type = type;
  }

  /**
   * Calling this initialises the enum, so that registration does that work and not the event loop.
   */
  static void load() {}

  ObjectNode check(String arg, JsonNode body) {
    return RequestBodies.check(arg, body, schema());
  }

  ObjectNode normalize(String arg, JsonNode body) {
    return RequestBodies.normalize(arg, body, schema());
  }

  /** A job or cluster as a payload shows it. Passwords are often among its properties. */
  JsonNode render(JsonNode reply) {
    return Secrets.mask(ProtoDicts.render(reply, type));
  }

  boolean has(String name) {
    return schema().find(name).isPresent();
  }

  /** Refuses a body that sets none of the fields that say which kind of work it is. */
  void requireKind(String arg, JsonNode body) {
    String group = type.getRealOneofs().get(0).getName();
    List<String> kinds =
        schema().fields().get().stream()
            .filter(field -> group.equals(field.oneOf()))
            .map(Field::name)
            .toList();
    ObjectNode given = normalize(arg, body);
    // A newer field may be a newer kind.
    if (given
        .propertyStream()
        .map(Map.Entry::getKey)
        .noneMatch(key -> kinds.contains(key) || NewerFields.isMarked(key))) {
      throw new InvalidInputException(arg, "needs one of " + String.join(", ", kinds));
    }
  }

  private Message schema() {
    return RestOnlyFields.SCHEMAS.of(type);
  }
}
