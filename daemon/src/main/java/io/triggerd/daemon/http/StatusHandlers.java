package io.triggerd.daemon.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.runtime.Node;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Health, metrics and the API's description. They answer even while the engine's loop is stalled.
 */
record StatusHandlers(Node node, Supplier<CompletableFuture<String>> metrics) {
  private static final ApiResponse HEALTHY = ApiResponse.ok("{\"status\":\"ok\"}".getBytes(UTF_8));
  private static final ApiResponse OPEN_API =
      ApiResponse.ok(Resources.read("openapi.json").orElseThrow());
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

  static void requireLive(Node node) {
    Optional<String> cause = node.whyNotLive();
    if (cause.isPresent()) {
      throw Problem.unavailable("Polling has stalled", cause.get());
    }
  }

  ApiResponse live() {
    requireLive(node);
    return HEALTHY;
  }

  ApiResponse ready() {
    requireLive(node);
    Optional<String> cause = node.whyNotReady();
    if (cause.isPresent()) {
      throw Problem.unavailable("This node is not ready", cause.get());
    }
    return HEALTHY;
  }

  CompletableFuture<ApiResponse> openApi() {
    return completedFuture(OPEN_API);
  }

  CompletableFuture<ApiResponse> scrape() {
    return metrics
        .get()
        .thenApply(text -> new ApiResponse(200, PROMETHEUS_TEXT, text.getBytes(UTF_8), Map.of()));
  }
}
