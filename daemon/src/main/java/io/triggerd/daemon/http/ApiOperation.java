package io.triggerd.daemon.http;

import io.triggerd.daemon.teams.Permission;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;

/**
 * One call of the API, as {@code openapi.json} describes it.
 *
 * @param path has its parameters in braces
 * @param parameters the query parameters that it takes
 */
public record ApiOperation(
    String method, String path, Permission permission, Set<String> parameters) {

  /** Names a request by its route, such as <code>GET /v1/triggers/{id}</code>. */
  static String nameOf(RoutingContext context) {
    ApiOperation operation = context.get(ApiOperation.class.getName());
    return operation == null ? "unknown" : operation.method + " " + operation.path;
  }

  /** The path as Vert.x spells it, with {@code :id} for <code>{id}</code>. */
  String routePath() {
    return path.replace('{', ':').replace("}", "");
  }
}
