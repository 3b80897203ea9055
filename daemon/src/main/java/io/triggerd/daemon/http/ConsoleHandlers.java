package io.triggerd.daemon.http;

import static java.util.Objects.requireNonNull;

import io.triggerd.serialization.Text;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The console's files. They hold no data, so they need no token. */
final class ConsoleHandlers {
  private static final List<String> FILES =
      List.of(
          "icon.svg",
          "base.css",
          "parts.css",
          "pages.css",
          "address.js",
          "api.js",
          "bulk.js",
          "cancel.js",
          "charts.js",
          "dialog.js",
          "dom.js",
          "filters.js",
          "format.js",
          "frame.js",
          "list.js",
          "main.js",
          "namespaces.js",
          "overview.js",
          "paging.js",
          "parts.js",
          "polling.js",
          "queues.js",
          "retry.js",
          "search.js",
          "tokens.js",
          "trigger.js",
          "trouble.js");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");

  /** With no trusted types allowed, the browser refuses to parse any string as markup. */
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
              + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
              + "require-trusted-types-for 'script'; trusted-types 'none'",
          "Referrer-Policy",
          "no-referrer");

  private final ApiResponse page = load("index.html");
  private final Map<String, ApiResponse> files =
      FILES.stream().collect(Collectors.toMap(name -> name, ConsoleHandlers::load));

  ApiResponse page() {
    return page;
  }

  ApiResponse file(RoutingContext context) {
    ApiResponse file = files.get(context.pathParam("file"));
    if (file == null) {
      throw new Problem(404, "The console has no file " + Text.quote(context.pathParam("file")));
    }
    return file;
  }

  private static ApiResponse load(String name) {
    String type = requireNonNull(TYPES.get(name.substring(name.indexOf('.') + 1)));
    return new ApiResponse(200, type, StatusHandlers.resource("console/" + name), HEADERS);
  }
}
