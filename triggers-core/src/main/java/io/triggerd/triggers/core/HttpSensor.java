package io.triggerd.triggers.core;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Host;
import io.triggerd.api.Pins;
import io.triggerd.api.Plan;
import io.triggerd.api.Verdict;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.conditions.Condition;
import io.triggerd.conditions.Formula;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Airflow's HttpSensorTrigger, which can also wait for what the reply says. */
public record HttpSensor(
    @Arg("The path and query, below the connection's address.") @Nullable String endpoint,
    @Arg(value = "The connection that gives the address and credentials.", orElse = "http_default")
        String httpConnId,
    @Arg(
            value = "The request's method.",
            orElse = "GET",
            pattern =
                "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|get|head|post|put|patch|delete|options",
            expects = "GET, HEAD, POST, PUT, PATCH, DELETE or OPTIONS")
        String method,
    @Arg("An object or text: the query of a GET, or the body of a POST, PUT or PATCH.")
        @Nullable JsonNode data,
    @Arg("Headers to send besides the connection's.") @Nullable Map<String, String> headers,
    @Arg(
            "Airflow's request options; json is sent as the body. Those for proxies and trust are refused.")
        @Nullable ObjectNode extraOptions,
    @Arg(value = "The longest time between two requests.", orElse = "5") Duration pokeInterval,
    @Arg(
            "A condition on item.status, item.headers, item.body and item.json that a successful reply must also meet.")
        @Nullable Condition where,
    @Arg("A condition like where, which ends the wait with failure. It is tested first.")
        @Nullable Condition failWhere,
    @Arg("An expression of item whose value is the payload, on success and on failure.")
        @Nullable Formula result) {
  public record Pinned(String connection, boolean changes) implements Pins {}

  Pinned pin(Host host) {
    Connection connection = host.connections().require("http_conn_id", httpConnId);
    Site site = Site.of(connection);
    Probe probe = Probe.of(this);
    site.request(probe, 0);
    return new Pinned(connection.id(), probe.mayChange());
  }

  Plan plan(Host host, Pinned pins) {
    // Any part of a request may be secret, even its path, so the watch is named for the connection.
    Watch<Page> watch = new Endpoint(host, Probe.of(this), readsBody()).watch(pins.connection());
    return Plan.of(
        Wait.on(watch, pokeInterval, page -> decide(watch, page, host.clock().instant())));
  }

  private boolean readsBody() {
    return where != null || failWhere != null || result != null;
  }

  private Decision decide(Watch<Page> watch, Page page, Instant now) {
    String state = "HTTP " + page.status();
    String answered = Text.capitalize(watch.describe()) + " answered " + state;
    boolean notYet = page.status() >= 400;
    JsonNode item = page.item();
    if (item == null) {
      return notYet || readsBody()
          ? Decision.pending(
              state, notYet ? null : "The reply is over 1 MiB, more than can be tested")
          : Decision.success(state, answered + ".", BooleanNode.TRUE);
    }
    Condition.Matches failed =
        failWhere == null ? null : failWhere.filter("fail_where", List.of(item), now);
    if (failed != null && !failed.items().isEmpty()) {
      return end(
          Outcome.FAILURE, state, answered + ", and its reply meets `fail_where`", item, now);
    }
    if (notYet) {
      return Decision.pending(state);
    }
    if (where != null) {
      Condition.Matches met = where.filter(List.of(item), now);
      if (met.items().isEmpty()) {
        String problem = met.problem() == null && failed != null ? failed.problem() : met.problem();
        return Decision.pending(
            state, requireNonNullElse(problem, "The reply does not meet `where`"));
      }
    } else if (failed != null && failed.problem() != null) {
      // Nothing else says that the job went well, so a test that cannot be made is no success.
      return Decision.pending(state, failed.problem());
    }
    return end(Outcome.SUCCESS, state, answered, item, now);
  }

  /** A success whose result cannot be made is an error, because its consumer expects that value. */
  private Decision end(Outcome outcome, String state, String message, JsonNode item, Instant now) {
    boolean succeeded = outcome == Outcome.SUCCESS;
    try {
      JsonNode payload = result == null ? BooleanNode.valueOf(succeeded) : result.apply(item, now);
      return Decision.done(state, new Verdict(outcome, message + ".", payload));
    } catch (InvalidInputException noValue) {
      return Decision.done(
          state,
          new Verdict(
              succeeded ? Outcome.ERROR : outcome,
              message + ", but `result` has no value: " + noValue.problem(),
              NullNode.instance));
    }
  }
}
