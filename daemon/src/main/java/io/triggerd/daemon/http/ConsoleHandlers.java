package io.triggerd.daemon.http;

import static java.util.Objects.requireNonNull;

import io.triggerd.serialization.Text;
import io.vertx.ext.web.RoutingContext;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The console's files. They hold no data, so they need no token. */
final class ConsoleHandlers {
  private static final Pattern FILE = Pattern.compile("[a-z]+\\.(css|js|svg)");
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

  /** Each file is read when it is first asked for. */
  private final Map<String, ApiResponse> files = new ConcurrentHashMap<>();

  ApiResponse page() {
    return files.computeIfAbsent("index.html", ConsoleHandlers::load);
  }

  ApiResponse file(RoutingContext context) {
    String name = context.pathParam("file");
    if (!FILE.matcher(name).matches()) {
      throw noSuchFile(name);
    }
    return files.computeIfAbsent(name, ConsoleHandlers::load);
  }

  private static ApiResponse load(String name) {
    byte[] content = Resources.read("console/" + name).orElseThrow(() -> noSuchFile(name));
    String type = requireNonNull(TYPES.get(name.substring(name.indexOf('.') + 1)));
    return new ApiResponse(200, type, content, HEADERS);
  }

  private static Problem noSuchFile(String name) {
    return new Problem(404, "The console has no file " + Text.quote(name));
  }
}
