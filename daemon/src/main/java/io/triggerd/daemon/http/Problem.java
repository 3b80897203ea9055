package io.triggerd.daemon.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.triggerd.api.CloudException;
import io.triggerd.daemon.audit.Audit;
import io.triggerd.runtime.Refusal;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Why a request failed, as an RFC 9457 problem document. */
final class Problem extends RuntimeException {
  private static final Logger log = LoggerFactory.getLogger(Problem.class);

  private final int status;
  private final @Nullable String field;
  private final Map<String, String> headers = new HashMap<>();
  private @Nullable String detailForAdmin;

  Problem(int status, String detail) {
    this(status, detail, null);
  }

  private Problem(int status, String detail, @Nullable String field) {
    super(detail, null, false, false);
    this.status = status;
    this.field = field;
    switch (status) {
      case 401 -> headers.put("WWW-Authenticate", "Bearer");
      case 429 -> headers.put("Retry-After", "5");
      case 503 -> headers.put("Retry-After", "1");
      default -> {}
    }
  }

  /**
   * A 503 whose {@code cause} may name code, files or the database. Only the admin token is told
   * the cause, and every other caller the {@code summary}.
   */
  static Problem unavailable(String summary, String cause) {
    Problem problem = new Problem(503, summary + "; the admin token is told why");
    problem.detailForAdmin = cause;
    return problem;
  }

  static Problem malformedUrl() {
    return new Problem(400, "The URL has a % that starts no escape; write it as %25");
  }

  /** Why routing failed. A status below 500 is Vert.x's own refusal of the request. */
  static Problem of(RoutingContext context) {
    if (context.statusCode() >= 500) {
      return of(context.failure());
    }
    return context.failure() instanceof HttpException
        ? malformedUrl()
        : new Problem(
            context.statusCode(), "The request needs a Host header and a path that starts with /");
  }

  /** An unexpected exception is logged, and becomes a 500 that shows nothing of it. */
  static Problem of(Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return of(failure.getCause());
    }
    if (failure instanceof Problem problem) {
      return problem;
    }
    if (failure instanceof InvalidInputException invalid) {
      return of(400, invalid);
    }
    if (failure instanceof Refusal refusal) {
      return of(status(refusal.reason()), refusal.fault());
    }
    if (failure instanceof StoreException) {
      return unavailable("The store is unavailable or full", String.valueOf(failure.getMessage()));
    }
    if (failure instanceof CloudException) {
      return unavailable(
          "The secrets backend is unavailable", String.valueOf(failure.getMessage()));
    }
    log.error("A request failed", failure);
    return new Problem(500, "triggerd failed on this request; its log says why");
  }

  private static Problem of(int status, InvalidInputException fault) {
    if (!fault.field().isEmpty()) {
      return new Problem(status, String.valueOf(fault.getMessage()), fault.field());
    }
    // An error without a field is a whole sentence, or else says what is wrong with the body.
    boolean sentence = Character.isUpperCase(fault.problem().charAt(0)) || status != 400;
    return new Problem(status, (sentence ? "" : "The body ") + fault.problem());
  }

  private static int status(Refusal.Reason reason) {
    return switch (reason) {
      case INVALID -> 400;
      case FORBIDDEN -> 403;
      case CONFLICT -> 409;
      case TOO_LARGE -> 413;
      case FULL -> 429;
      case UNAVAILABLE -> 503;
    };
  }

  int status() {
    return status;
  }

  /** The call is named by its route, since a path can hold a secret that was typed by mistake. */
  void auditIfRefusal(Audit audit, RoutingContext context) {
    if (status == 401 || status == 403) {
      audit.refused(
          Authentication.who(context),
          ApiOperation.nameOf(context),
          status,
          String.valueOf(getMessage()));
    }
  }

  Problem withHeader(String name, String value) {
    headers.put(name, value);
    return this;
  }

  /** Adds {@code status}, {@code detail} and, if there is one, {@code field}. */
  ObjectNode describeIn(ObjectNode json) {
    json.put("status", status).put("detail", getMessage());
    return field == null ? json : json.put("field", field);
  }

  ApiResponse response(boolean forAdmin) {
    ObjectNode document =
        Json.object()
            .put("type", "about:blank")
            .put("title", HttpResponseStatus.valueOf(status).reasonPhrase());
    describeIn(document);
    if (forAdmin && detailForAdmin != null) {
      document.put("detail", detailForAdmin);
    }
    return new ApiResponse(status, "application/problem+json", document, headers);
  }
}
