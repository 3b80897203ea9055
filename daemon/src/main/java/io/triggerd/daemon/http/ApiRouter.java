package io.triggerd.daemon.http;

import static io.triggerd.daemon.teams.Permission.ADMIN;
import static io.triggerd.daemon.teams.Permission.METRICS;
import static io.triggerd.daemon.teams.Permission.NONE;
import static io.triggerd.daemon.teams.Permission.READ;
import static io.triggerd.daemon.teams.Permission.WAIT;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import io.triggerd.daemon.teams.Permission;
import io.triggerd.runtime.queues.LongPolls;
import io.triggerd.serialization.Text;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Puts every route of the API on a router. {@code openapi.json} describes the same ones. */
final class ApiRouter {
  private final Router router;
  private final Authentication authentication;
  private final Admission admission;
  private final Runnable requireAvailable;
  private final List<ApiOperation> operations = new ArrayList<>();

  /** {@code requireAvailable} throws while the engine cannot take calls. */
  ApiRouter(
      Router router,
      Authentication authentication,
      Admission admission,
      Runnable requireAvailable) {
    this.router = router;
    this.authentication = authentication;
    this.admission = admission;
    this.requireAvailable = requireAvailable;
  }

  List<ApiOperation> mount(ApiServer.Services services, Dispatcher dispatcher) {
    LongPolls longPolls = services.node().longPolls();

    TriggerHandlers triggers = new TriggerHandlers(services.node().triggers(), services.audit());
    post("/v1/triggers", WAIT, "dry_run").handler(dispatcher.write(triggers::register));
    post("/v1/triggers/batch", WAIT).handler(dispatcher.write(triggers::registerAll));
    get("/v1/triggers", READ, Filters.parametersAnd("limit", "full"))
        .handler(dispatcher.read(triggers::list));
    ArchiveHandlers archived = new ArchiveHandlers(services.archive());
    get("/v1/triggers/{id}", READ, "wait")
        .handler(dispatcher.longPoll(longPolls, TriggerHandlers::id, triggers::read))
        .handler(dispatcher.archiveRead(archived::read));
    get("/v1/triggers/{id}/history", READ, "after")
        .handler(dispatcher.read(triggers::history))
        .handler(dispatcher.archiveRead(archived::history));
    // A cancel loads the stored trigger, so it takes its turn with the reads.
    post("/v1/triggers/{id}/cancel", WAIT)
        .handler(dispatcher.read(triggers::cancel))
        .handler(archived::refuseCancel);
    post("/v1/triggers/{id}/retry", WAIT)
        .handler(dispatcher.read(triggers::retry))
        .handler(dispatcher.archiveRead(archived::retry));

    BulkHandlers bulk = new BulkHandlers(services.node().triggers().inBulk(), services.audit());
    post("/v1/triggers/cancel", WAIT, Filters.parametersAnd("dry_run"))
        .handler(dispatcher.read(bulk::cancel));
    post("/v1/triggers/retry", WAIT, Filters.parametersAnd("dry_run"))
        .handler(dispatcher.read(bulk::retry));

    QueueHandlers queues =
        new QueueHandlers(
            services.node().queues(),
            services.reports(),
            services.webhooks(),
            services.host().clock());
    get("/v1/queues", READ).handler(dispatcher.read(queues::list));
    get("/v1/queues/{queue}/events", READ, "limit", "wait", "after", "lease")
        .handler(dispatcher.longPoll(longPolls, QueueHandlers::queue, queues::read));
    post("/v1/queues/{queue}/ack", WAIT).handler(dispatcher.write(queues::acknowledge));
    get("/v1/queues/{queue}/backlog", READ, "state", "after", "limit")
        .handler(dispatcher.read(queues::backlog));
    post("/v1/queues/{queue}/redeliver", WAIT).handler(dispatcher.write(queues::redeliver));

    OverviewHandler overview =
        new OverviewHandler(
            services.node(),
            queues,
            services.reports(),
            new Faults(services.node(), services.catalog(), services.archive(), services.meters()),
            services.archive(),
            services.meters(),
            services.host().clock());
    get("/v1/overview", READ).handler(dispatcher.read(overview::overview));

    ReportHandlers reports =
        new ReportHandlers(
            services.reports(), authentication, services.webhooks(), services.host().clock());
    get("/v1/problems", READ, "all", "limit").handler(dispatcher.read(reports::problems));
    get("/v1/series", READ, "all").handler(dispatcher.read(reports::series));
    get("/v1/namespaces", ADMIN).handler(dispatcher.read(unused -> reports.namespaces()));

    CatalogHandlers catalog =
        new CatalogHandlers(services.node(), services.catalog(), services.host());
    get("/v1/types", READ).handler(dispatcher.read(catalog::types));
    get("/v1/connections", READ, "id").handler(dispatcher.read(catalog::connections));
    post("/v1/doctor", WAIT).handler(dispatcher.write(catalog::examine));

    TokenHandlers tokens =
        new TokenHandlers(authentication.tokens(), services.catalog(), services.host());
    post("/v1/tokens", ADMIN).handler(dispatcher.write(tokens::create));
    get("/v1/tokens", ADMIN).handler(dispatcher.read(unused -> tokens.list()));
    post("/v1/tokens/{name}/edit", ADMIN).handler(dispatcher.write(tokens::edit));
    post("/v1/tokens/{name}/revoke", ADMIN).handler(dispatcher.write(tokens::revoke));

    StatusHandlers status = new StatusHandlers(services.node(), services.metrics());
    get("/health/live", NONE).handler(dispatcher.immediate(unused -> status.live()));
    get("/health/ready", NONE).handler(dispatcher.immediate(unused -> status.ready()));
    // Metrics must not wait behind reads, which hang while the engine or the store does.
    get("/metrics", METRICS).handler(dispatcher.write(unused -> status.scrape()));
    get("/openapi.json", READ).handler(dispatcher.read(unused -> status.openApi()));

    ConsoleHandlers console = new ConsoleHandlers();
    get("/", NONE).handler(dispatcher.immediate(unused -> console.page()));
    get("/console/{file}", NONE).handler(dispatcher.immediate(console::file));

    refuseOtherMethods();
    router.route().handler(this::refuseUnknownPath);
    return List.copyOf(operations);
  }

  private Route get(String path, Permission permission, String... parameters) {
    return route(new ApiOperation("GET", path, permission, Set.of(parameters)))
        .method(HttpMethod.HEAD);
  }

  private Route post(String path, Permission permission, String... parameters) {
    return route(new ApiOperation("POST", path, permission, Set.of(parameters)));
  }

  private Route route(ApiOperation operation) {
    operations.add(operation);
    Route route =
        router
            .route(HttpMethod.valueOf(operation.method()), operation.routePath())
            .handler(context -> checkHead(context, operation));
    return operation.permission() == NONE
        ? route
        : route
            .handler(admission::admit)
            .handler(admission::receiveBody)
            .handler(admission::bodyReceived);
  }

  private void checkHead(RoutingContext context, ApiOperation operation) {
    context.put(ApiOperation.class.getName(), operation);
    if (operation.permission() != NONE) {
      authentication.require(context, operation.permission());
    }
    QueryParameters.requireKnown(context, operation.parameters());
    Admission.checkHeaders(context.request(), operation);
    if (operation.path().startsWith("/v1/")) {
      requireAvailable.run();
    }
    context.next();
  }

  /** Vert.x's own 405 has no body, and its error handlers are not told the allowed methods. */
  private void refuseOtherMethods() {
    operations.stream()
        .collect(
            groupingBy(
                ApiOperation::routePath,
                LinkedHashMap::new,
                mapping(ApiOperation::method, joining(", "))))
        .forEach(
            (path, allowed) ->
                router.route(path).handler(context -> refuseMethod(context, allowed)));
  }

  private void refuseMethod(RoutingContext context, String allowed) {
    authentication.authenticate(context);
    throw new Problem(405, Text.quote(context.request().path()) + " takes " + allowed)
        .withHeader("Allow", allowed);
  }

  private void refuseUnknownPath(RoutingContext context) {
    authentication.authenticate(context);
    String path = context.request().path();
    List<String> paths = operations.stream().map(ApiOperation::path).distinct().toList();
    throw new Problem(
        404, Text.quote(path) + " is not a path of this API; " + Text.suggest(path, paths));
  }
}
