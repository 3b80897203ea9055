package io.triggerd.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.HistoryEntry;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.NamespaceSummary;
import io.triggerd.serialization.ProblemGroup;
import io.triggerd.serialization.Series;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.TypeInfo;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Calls one daemon. A client is safe to share between threads.
 *
 * <p>While the daemon is unreachable a call is repeated, for up to the client's {@linkplain
 * ClientBuilder#patience patience}, and then throws {@link UnreachableException}. Repeating is
 * always safe: a registration without a key is given one before it is first sent. A call that the
 * daemon turns down throws {@link RefusedException}.
 */
public final class TriggerdClient {
  /** Below the idle limit of common proxies. */
  static final Duration LONG_POLL = Duration.ofSeconds(30);

  private static final String TRIGGERS = "/v1/triggers";

  private final Transport transport;

  TriggerdClient(Transport transport) {
    this.transport = transport;
  }

  public static ClientBuilder builder(URI url, String token) {
    return new ClientBuilder(url, token);
  }

  /** The same client, repeating each call for up to this long. Zero makes one attempt. */
  public TriggerdClient withPatience(Duration patience) {
    return new TriggerdClient(transport.withPatience(patience));
  }

  /**
   * Returns once the trigger is on disk. A key that repeats returns the first trigger, marked as
   * {@linkplain Trigger#existing existing}, and {@link Trigger#ignored} names the fields that
   * differed.
   */
  public Trigger register(TriggerSpec spec) throws InterruptedException {
    TriggerSpec keyed = keyed(spec);
    try {
      return transport.send(Call.post(TRIGGERS, keyed), Trigger.class);
    } catch (UnreachableException e) {
      throw new UnreachableException(
          e.getMessage() + "; if the trigger was stored, its key is " + keyed.key(), e);
    }
  }

  /** Registers up to 10,000 triggers, all or none, and returns them in the same order. */
  public List<Trigger> registerAll(List<TriggerSpec> specs) throws InterruptedException {
    Call call = Call.post(TRIGGERS + "/batch", Map.of("triggers", keyed(specs)));
    return transport.send(call, TriggerPage.class).triggers();
  }

  /** Registers those of up to 10,000 triggers that are valid, and reports the others. */
  public BatchResult registerValid(List<TriggerSpec> specs) throws InterruptedException {
    Call call =
        Call.post(TRIGGERS + "/batch", Map.of("triggers", keyed(specs), "on_error", "drop"));
    return transport.send(call, BatchResult.class);
  }

  /** Checks a registration, and stores and sends nothing. */
  public Preview preview(TriggerSpec spec) throws InterruptedException {
    return transport.send(Call.post(TRIGGERS, spec).with("dry_run", true), Preview.class);
  }

  public Trigger get(UUID id) throws InterruptedException {
    return get(id, Duration.ZERO);
  }

  /** The trigger once it has fired, or as it is after {@code wait}, which is at most 10 minutes. */
  public Trigger get(UUID id, Duration wait) throws InterruptedException {
    return transport.send(Call.get(TRIGGERS + "/" + id).holding(wait), Trigger.class);
  }

  /** Blocks until the trigger fires, through any outage. It acknowledges nothing. */
  public TriggerEvent await(UUID id) throws InterruptedException {
    TriggerdClient patient = withPatience(Durations.MAX);
    TriggerEvent event = null;
    while (event == null) {
      event = patient.get(id, LONG_POLL).event();
    }
    return event;
  }

  /** Blocks, through any outage, until all have succeeded or until the first that does not. */
  public GroupResult awaitAll(Collection<UUID> ids) throws InterruptedException {
    return withPatience(Durations.MAX).group(ids).awaitAll();
  }

  /** Blocks, through any outage, until the first success or until all have ended without one. */
  public GroupResult awaitAny(Collection<UUID> ids) throws InterruptedException {
    return withPatience(Durations.MAX).group(ids).awaitAny();
  }

  /** A wait for several triggers that can report its progress, and has this client's patience. */
  public TriggerGroup group(Collection<UUID> ids) {
    return new TriggerGroup(this, ids);
  }

  /**
   * One page of triggers. Args, context and payloads come only with {@link TriggerFilter#inFull}.
   *
   * @param limit at most 1,000
   * @param cursor null for the first page
   */
  public TriggerPage list(TriggerFilter filter, int limit, @Nullable String cursor)
      throws InterruptedException {
    Call call = filter.addTo(Call.get(TRIGGERS)).with("limit", limit).with("cursor", cursor);
    return transport.send(call, TriggerPage.class);
  }

  public List<HistoryEntry> history(UUID id) throws InterruptedException {
    return history(id, null);
  }

  /** What was observed and done after the entry whose {@code seq} is {@code after}. */
  public List<HistoryEntry> history(UUID id, @Nullable Long after) throws InterruptedException {
    Call call = Call.get(TRIGGERS + "/" + id + "/history");
    List<HistoryEntry> entries = new ArrayList<>();
    History page;
    do {
      Long from = entries.isEmpty() ? after : Long.valueOf(entries.get(entries.size() - 1).seq());
      page = transport.send(call.with("after", from), History.class);
      entries.addAll(page.history());
    } while (page.more());
    return entries;
  }

  /** Ends the wait. It stops the job only for an operator, or for args that ask for that. */
  public Trigger cancel(UUID id) throws InterruptedException {
    return cancel(id, CancelMode.DEFAULT);
  }

  /**
   * Ends the wait, and stops the job or leaves it running, whatever an earlier cancel said. The
   * event follows. If it is too late to stop the job, {@link Trigger#warning} says so.
   */
  public Trigger cancel(UUID id, boolean stopJob) throws InterruptedException {
    return cancel(id, stopJob ? CancelMode.STOP_JOB : CancelMode.LEAVE_JOB);
  }

  /** Ends the trigger now, even in a stop or a clean-up. Its event names what was left running. */
  public Trigger forceCancel(UUID id) throws InterruptedException {
    return cancel(id, CancelMode.FORCE);
  }

  public Trigger cancel(UUID id, CancelMode mode) throws InterruptedException {
    return transport.send(Call.post(TRIGGERS + "/" + id + "/cancel", mode.body()), Trigger.class);
  }

  /**
   * Runs again a trigger that ended without success. The new trigger has the same spec, and takes
   * over the key. Asking again returns that same one, marked as {@linkplain Trigger#existing
   * existing}. An operator whose job may still be running follows that job, and {@link
   * Trigger#warning} says so.
   */
  public Trigger retry(UUID id) throws InterruptedException {
    return transport.send(Call.post(TRIGGERS + "/" + id + "/retry", Map.of()), Trigger.class);
  }

  /** Counts the matching triggers that ended without success and have not been retried. */
  public BulkChange prepareRetry(TriggerFilter filter) throws InterruptedException {
    return BulkChange.prepare(transport, filter.addTo(Call.post(TRIGGERS + "/retry", Map.of())));
  }

  /** Counts the matching triggers that have not fired. */
  public BulkChange prepareCancel(TriggerFilter filter, CancelMode mode)
      throws InterruptedException {
    return BulkChange.prepare(
        transport, filter.addTo(Call.post(TRIGGERS + "/cancel", mode.body())));
  }

  /** What the namespace holds, and what is wrong with it and with the node that answers. */
  public Overview overview() throws InterruptedException {
    return transport.send(Call.get("/v1/overview"), Overview.class);
  }

  /**
   * The problems that triggers have now, grouped by cause, largest group first.
   *
   * @param allNamespaces only for the admin token
   * @param limit at most 1,000 groups
   */
  public ProblemGroup.Listing problems(boolean allNamespaces, int limit)
      throws InterruptedException {
    Call call = Call.get("/v1/problems").with("all", allNamespaces).with("limit", limit);
    return transport.send(call, ProblemGroup.Listing.class);
  }

  /** One point for each of the last 60 minutes. Only the admin token may add up all namespaces. */
  public Series lastHour(boolean allNamespaces) throws InterruptedException {
    return transport.send(Call.get("/v1/series").with("all", allNamespaces), Series.class);
  }

  /** Every namespace that is in use, for the admin token. */
  public List<NamespaceSummary> namespaces() throws InterruptedException {
    return transport.send(Call.get("/v1/namespaces"), Namespaces.class).namespaces();
  }

  public EventQueue queue(String name) {
    return new EventQueue(transport, name);
  }

  public TokenAdmin tokens() {
    return new TokenAdmin(transport);
  }

  /** The queues that have a backlog or a webhook. */
  public List<QueueInfo> queues() throws InterruptedException {
    return transport.send(Call.get("/v1/queues"), Queues.class).queues();
  }

  public List<TypeInfo> types() throws InterruptedException {
    return catalog().types();
  }

  /** The types, and the plug-ins whose types are missing because they failed to load. */
  public TypeCatalog catalog() throws InterruptedException {
    return transport.send(Call.get("/v1/types"), TypeCatalog.class);
  }

  /** Whether a connection is explicitly defined, in a secrets manager or anywhere else. */
  public boolean hasConnection(String id) throws InterruptedException {
    Call call = Call.get("/v1/connections").with("id", id);
    return transport.send(call, ConnectionIds.class).connections().contains(id);
  }

  /** The ids of the connections that are explicitly defined, except those in a secrets manager. */
  public List<String> connections() throws InterruptedException {
    return transport.send(Call.get("/v1/connections"), ConnectionIds.class).connections();
  }

  /** Checks the identity that a connection, then a chain of accounts or roles, resolves to. */
  public List<Finding> doctor(
      String connection, List<String> chain, @Nullable String project, @Nullable String region)
      throws InterruptedException {
    ObjectNode question =
        Json.object().put("connection", connection).put("project", project).put("region", region);
    question.set("chain", Json.tree(chain));
    return transport.send(Call.post("/v1/doctor", question), Findings.class).findings();
  }

  /** Whether the daemon is ready for calls, or becomes so while the client's patience lasts. */
  public boolean ready() throws InterruptedException {
    try {
      transport.send(Call.get("/health/ready"), JsonNode.class);
      return true;
    } catch (UnreachableException away) {
      return false;
    }
  }

  private static List<TriggerSpec> keyed(List<TriggerSpec> specs) {
    return specs.stream().map(TriggerdClient::keyed).toList();
  }

  private static TriggerSpec keyed(TriggerSpec spec) {
    return spec.key() == null ? spec.withKey(UUID.randomUUID().toString()) : spec;
  }

  private record History(List<HistoryEntry> history, boolean more) {}

  private record Queues(List<QueueInfo> queues) {}

  private record Namespaces(List<NamespaceSummary> namespaces) {}

  private record ConnectionIds(List<String> connections) {}

  private record Findings(List<Finding> findings) {}
}
