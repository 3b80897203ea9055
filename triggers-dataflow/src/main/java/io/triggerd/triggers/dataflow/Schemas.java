package io.triggerd.triggers.dataflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.dataflow.v1beta3.AutoscalingEvent;
import com.google.dataflow.v1beta3.JobMessage;
import com.google.dataflow.v1beta3.LaunchFlexTemplateRequest;
import com.google.dataflow.v1beta3.LaunchTemplateParameters;
import com.google.dataflow.v1beta3.MetricUpdate;
import io.triggerd.google.BodySchema.Choice;
import io.triggerd.google.BodySchema.Field;
import io.triggerd.google.BodySchema.ListOf;
import io.triggerd.google.BodySchema.Scalar;
import io.triggerd.google.ProtoDicts;
import io.triggerd.google.ProtoSchemas;
import io.triggerd.google.RequestBodies;
import java.util.List;
import java.util.Map;

/** Google's schemas. Only this class names them, so polling for a state never loads them. */
final class Schemas {

  private static final List<Field> PIPELINE_OPTIONS =
      List.of(new Field("additionalPipelineOptions", new ListOf(Scalar.TEXT)));

  /** The protos, and what revision 20260405 of the REST API has besides. */
  private static final ProtoSchemas REQUESTS =
      new ProtoSchemas(
          Map.of(
              "RuntimeEnvironment",
              PIPELINE_OPTIONS,
              "FlexTemplateRuntimeEnvironment",
              PIPELINE_OPTIONS,
              "TemplateMetadata",
              List.of(new Field("yamlDefinition", Scalar.TEXT)),
              "SDKInfo",
              List.of(
                  new Field("language", Choice.of("UNKNOWN", "JAVA", "PYTHON", "GO", "YAML")))));

  private Schemas() {}

  static JsonNode job(JsonNode rest) {
    return ProtoDicts.render(rest, com.google.dataflow.v1beta3.Job.getDescriptor());
  }

  static JsonNode metric(JsonNode rest) {
    return ProtoDicts.render(rest, MetricUpdate.getDescriptor());
  }

  static JsonNode message(JsonNode rest) {
    return ProtoDicts.render(rest, JobMessage.getDescriptor());
  }

  static JsonNode autoscalingEvent(JsonNode rest) {
    return ProtoDicts.render(rest, AutoscalingEvent.getDescriptor());
  }

  static ObjectNode classicLaunch(JsonNode body) {
    return RequestBodies.check("body", body, REQUESTS.of(LaunchTemplateParameters.getDescriptor()));
  }

  static ObjectNode flexLaunch(JsonNode body) {
    return RequestBodies.check(
        "body", body, REQUESTS.of(LaunchFlexTemplateRequest.getDescriptor()));
  }
}
