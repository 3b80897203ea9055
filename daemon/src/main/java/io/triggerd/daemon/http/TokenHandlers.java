package io.triggerd.daemon.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Host;
import io.triggerd.daemon.audit.Audit;
import io.triggerd.daemon.teams.Token;
import io.triggerd.daemon.teams.Tokens;
import io.triggerd.runtime.catalog.Catalog;
import io.triggerd.serialization.TypeInfo;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Lets the admin create, list, edit and revoke the teams' tokens. */
record TokenHandlers(Tokens tokens, Catalog catalog, Host host) {
  record Created(Token token, String secret) {}

  CompletableFuture<ApiResponse> create(RoutingContext context) {
    JsonNode body = JsonBody.parse(context);
    return installedTypes(body)
        .thenApply(installed -> Token.parse(body, installed, host.clock().instant()))
        .thenCompose(token -> tokens.create(token).thenApply(secret -> new Created(token, secret)))
        .thenApply(
            created -> {
              Audit.changed(
                  Authentication.who(context), "token.create", "Created " + created.token);
              return ApiResponse.of(201, created);
            });
  }

  CompletableFuture<ApiResponse> list() {
    return tokens.list().thenApply(all -> ApiResponse.ok(Map.of("tokens", all)));
  }

  CompletableFuture<ApiResponse> edit(RoutingContext context) {
    String name = context.pathParam("name");
    JsonNode body = JsonBody.parse(context);
    return installedTypes(body)
        .thenCompose(
            installed ->
                tokens.edit(name, Token.parseEdit(body, installed, host.clock().instant())))
        .thenApply(
            edited -> {
              Token token = edited.orElseThrow(TokenHandlers::notFound);
              Audit.changed(Authentication.who(context), "token.edit", "Changed to " + token);
              return ApiResponse.ok(Map.of("token", token));
            });
  }

  CompletableFuture<ApiResponse> revoke(RoutingContext context) {
    String name = context.pathParam("name");
    return tokens
        .revoke(name)
        .thenApply(
            revoked -> {
              if (!revoked) {
                throw notFound();
              }
              Audit.changed(
                  Authentication.who(context), "token.revoke", "Revoked the token " + name);
              return ApiResponse.ok(Map.of("revoked", name));
            });
  }

  /** Describing every type takes too long for the event loop. */
  private CompletableFuture<List<TypeInfo>> installedTypes(JsonNode body) {
    return body.hasNonNull("types")
        ? CompletableFuture.supplyAsync(catalog::types, host.blocking())
        : completedFuture(List.of());
  }

  /** The name is not echoed, because a person may have typed the token's secret by mistake. */
  private static Problem notFound() {
    return new Problem(404, "No token has that name; 'triggerd token list' shows them");
  }
}
