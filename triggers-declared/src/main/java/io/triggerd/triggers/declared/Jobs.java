package io.triggerd.triggers.declared;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Quota;
import io.triggerd.api.Source;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import io.triggerd.support.Paging;
import io.triggerd.triggers.declared.format.JobApi;
import io.triggerd.triggers.declared.format.JobApi.Meaning;
import io.triggerd.triggers.declared.format.Quotas;
import io.triggerd.triggers.declared.format.RequestTemplate;
import io.triggerd.triggers.declared.format.Template;
import io.triggerd.triggers.declared.format.Values;
import io.triggerd.triggers.declared.format.Variable;
import io.triggerd.triggers.declared.transport.Transport;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads the jobs that a definition describes.
 *
 * @param values the place, and only those args that shape a read, so that other args do not keep
 *     triggers from sharing reads
 */
record Jobs(ParsedApi parsed, Transport transport, Quotas quotas, Values values)
    implements Source<Jobs.Job> {

  /** A job as its API gave it, and the state that the definition reads from that. */
  record Job(JsonNode item, String state) {}

  JobApi api() {
    return parsed.api();
  }

  /** A state that the table lacks counts as one to wait in. */
  boolean hasEnded(Job job) {
    return api().states().getOrDefault(job.state, Meaning.WAIT) != Meaning.WAIT;
  }

  @Override
  public CompletableFuture<Job> get(String id, Gate gate) {
    JobApi.Read read = api().read();
    if (read == null) {
      return batch(requireNonNull(api().list()), List.of(id), gate)
          .thenApply(
              jobs -> {
                if (!jobs.containsKey(id)) {
                  throw new CloudException(
                      CloudException.Kind.NOT_FOUND, "The service does not know " + Text.quote(id));
                }
                return jobs.get(id);
              });
    }
    Values ofJob = values.with(Variable.ID, id);
    return send(quotas.read(), read.request(), ofJob, gate)
        .thenApply(reply -> job(fromReply(read.item(), ofJob.with(Variable.REPLY, reply))));
  }

  @Override
  public @Nullable Listing<Job> listing() {
    JobApi.Listed list = api().list();
    if (list == null) {
      return null;
    } else if (list.batchSize() > 0) {
      return Listing.batched(list.batchSize(), (ids, gate) -> batch(list, ids, gate));
    }
    // A list's items may be mere summaries. Leaving out the ended jobs makes the engine read each
    // of those in full, so that the message and the payload have all that they need.
    return (ids, token, gate) ->
        page(list, values, token, gate)
            .thenApply(
                page -> {
                  Map<String, Job> jobs = byId(list, page.items());
                  jobs.values().removeIf(this::hasEnded);
                  return new Listing.Page<>(jobs, page.next());
                });
  }

  /** Nothing is known of what an extra request costs at a service that a definition describes. */
  @Override
  public boolean allowsExtraPolls() {
    return false;
  }

  @Override
  public String describe(String id) {
    return api().noun() + " " + Text.line(id, 500) + " (" + transport.place() + ")";
  }

  /** Names a job at the start of a sentence. A noun such as "dbt Cloud run" keeps its spelling. */
  String subject(String id) {
    String noun = api().noun();
    return noun.equals(noun.toLowerCase(Locale.ROOT))
        ? Text.capitalize(describe(id))
        : describe(id);
  }

  @Override
  public @Nullable String link(String id) {
    String link = api().link().text(values.with(Variable.ID, id));
    return link.isEmpty() ? null : link;
  }

  /** One page of a list, whose request is filled in from {@code given}. */
  CompletableFuture<Paging.Part<JsonNode>> page(
      JobApi.Listed list, Values given, @Nullable String token, Gate gate) {
    Values ofPage = given.with(Variable.PAGE_TOKEN, token);
    return send(quotas.list(), list.request(), ofPage, gate)
        .thenApply(
            reply -> {
              Values ofReply = ofPage.with(Variable.REPLY, reply);
              JsonNode items = fromReply(list.items(), ofReply);
              if (!items.isArray() && !items.isNull()) {
                throw unexpected("its items are not a list");
              }
              return new Paging.Part<>(
                  items.valueStream().toList(),
                  Paging.token(fromReply(list.next(), ofReply).asText("")));
            });
  }

  /** A reply that lacks what the definition expects is a failed poll, and never a verdict. */
  static JsonNode fromReply(Template template, Values values) {
    try {
      return template.render(values);
    } catch (InvalidInputException lacking) {
      throw unexpected(lacking.getMessage());
    }
  }

  static RequestTemplate.Request render(RequestTemplate request, Values values) {
    try {
      return request.render(values);
    } catch (InvalidInputException unfit) {
      throw new CloudException(
              CloudException.Kind.INVALID, "The request cannot be made: " + unfit.getMessage())
          .asUnsent();
    }
  }

  CompletableFuture<JsonNode> send(Quota quota, RequestTemplate request, Values given, Gate gate) {
    return transport.read(gate, quota, render(request, given));
  }

  private CompletableFuture<Map<String, Job>> batch(
      JobApi.Listed list, List<String> ids, Gate gate) {
    return page(list, values.with(Variable.IDS, Json.tree(ids)), null, gate)
        .thenApply(page -> byId(list, page.items()));
  }

  private Map<String, Job> byId(JobApi.Listed list, List<JsonNode> items) {
    Map<String, Job> jobs = new HashMap<>();
    for (JsonNode item : items) {
      jobs.putIfAbsent(fromReply(list.id(), values.with(Variable.ITEM, item)).asText(), job(item));
    }
    return jobs;
  }

  private Job job(JsonNode item) {
    JsonNode state = fromReply(api().state(), values.with(Variable.ITEM, item));
    if (state.isNull() || state.isContainerNode()) {
      throw unexpected("it gives no state");
    }
    return new Job(item, Text.line(state.asText(), 200));
  }

  private static CloudException unexpected(String reason) {
    return new CloudException(
        CloudException.Kind.TRANSIENT, "The reply is not what the definition expects: " + reason);
  }
}
