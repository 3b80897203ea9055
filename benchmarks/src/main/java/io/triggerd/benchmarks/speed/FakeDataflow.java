package io.triggerd.benchmarks.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.benchmarks.Clock;
import io.triggerd.benchmarks.GoogleKey;
import io.triggerd.serialization.Json;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.KeyCertOptions;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The least of Dataflow that a poller needs, fast enough for a million jobs. Job n is "job-n" in
 * project "p-(n / perProject)", and runs until it is told to finish. Pages hold 100 jobs, and field
 * masks are ignored, so triggerd gains nothing from sending them. For a sensor without a condition,
 * "/done/n" answers 404 until job n is done.
 */
final class FakeDataflow implements AutoCloseable {
  private static final int PAGE = 100;
  private static final String DONE = "/done/";
  private static final Pattern JOBS =
      Pattern.compile("/v1b3/projects/p-(\\d+)/locations/us-central1/jobs(?:/job-(\\d+))?");

  private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
  private final int perProject;
  private final long latencyMillis;
  private final double[] finishAt;
  private final double[] seenDoneAt;
  private final BitSet seen = new BitSet();
  private final String url;
  private int seenCount;
  private long requests;

  FakeDataflow(int jobs, int perProject) {
    this(jobs, perProject, 0, null);
  }

  FakeDataflow(int jobs, int perProject, long latencyMillis, @Nullable KeyCertOptions tls) {
    this.perProject = perProject;
    this.latencyMillis = latencyMillis;
    this.finishAt = new double[jobs];
    this.seenDoneAt = new double[jobs];
    Arrays.fill(finishAt, Double.POSITIVE_INFINITY);
    HttpServer server =
        vertx
            .createHttpServer(
                new HttpServerOptions()
                    .setAcceptBacklog(4096)
                    .setSsl(tls != null)
                    .setKeyCertOptions(tls))
            .requestHandler(this::handle)
            .listen(0, "127.0.0.1")
            .await();
    this.url = (tls == null ? "http://127.0.0.1:" : "https://localhost:") + server.actualPort();
  }

  String url() {
    return url;
  }

  /** The variables that make this the daemon's default Google connection. */
  Map<String, String> connection() {
    ObjectNode connection = Json.object().put("conn_type", "google_cloud_platform");
    connection.putObject("extra").put("endpoint_url", url).set("keyfile_dict", GoogleKey.at(url));
    return Map.of("AIRFLOW_CONN_GOOGLE_CLOUD_DEFAULT", connection.toString());
  }

  /** The registration of wait number {@code n}, on {@code job}; {@code more} adds to its args. */
  String spec(int n, int job, double pollSeconds, String more) {
    return "{\"type\":\"dataflow.job_status\",\"key\":\""
        + UUID.nameUUIDFromBytes(Integer.toString(n).getBytes(UTF_8))
        + "\",\"context\":"
        + n
        + ",\"args\":{\"job_id\":\"job-"
        + job
        + "\",\"project_id\":\"p-"
        + job / perProject
        + "\",\"expected_statuses\":[\"JOB_STATE_DONE\"],\"poll_sleep\":"
        + pollSeconds
        + more
        + "}}";
  }

  synchronized void finish(int job, double at) {
    finishAt[job] = at;
  }

  synchronized double finishedAt(int job) {
    return finishAt[job];
  }

  /** When a poller was first told that the job is done. */
  synchronized double seenDoneAt(int job) {
    return seenDoneAt[job];
  }

  /** How many jobs have been read since {@link #forgetSeen}. */
  synchronized int seen() {
    return seenCount;
  }

  synchronized void forgetSeen() {
    seen.clear();
    seenCount = 0;
  }

  synchronized long requests() {
    return requests;
  }

  @Override
  public void close() {
    vertx.close().await();
  }

  private void handle(HttpServerRequest request) {
    if (request.path().startsWith(DONE)) {
      int job = Integer.parseInt(request.path().substring(DONE.length()));
      request.response().setStatusCode(probe(job) ? 200 : 404).end();
      return;
    }
    String body = answer(request);
    if (latencyMillis == 0) {
      request.response().putHeader("content-type", "application/json").end(body);
    } else {
      vertx.setTimer(
          latencyMillis,
          unused -> request.response().putHeader("content-type", "application/json").end(body));
    }
  }

  private synchronized boolean probe(int job) {
    requests++;
    return read(job, Clock.now());
  }

  private synchronized String answer(HttpServerRequest request) {
    requests++;
    Matcher path = JOBS.matcher(request.path());
    if (!path.matches()) {
      return request.path().endsWith(":generateAccessToken")
          ? "{\"accessToken\":\"t\",\"expireTime\":\""
              + Instant.ofEpochSecond((long) Clock.now() + 3600)
              + "\"}"
          : "{\"access_token\":\"t\",\"token_type\":\"Bearer\",\"expires_in\":3600}";
    }
    double now = Clock.now();
    if (path.group(2) != null) {
      return describe(Integer.parseInt(path.group(2)), now, new StringBuilder(256)).toString();
    }
    return list(
        Integer.parseInt(path.group(1)),
        "TERMINATED".equals(request.getParam("filter")),
        Integer.parseInt(request.getParam("pageToken", "0")),
        now);
  }

  private String list(int project, boolean ended, int from, double now) {
    int[] matches =
        IntStream.range(project * perProject, Math.min(finishAt.length, (project + 1) * perProject))
            .filter(n -> (finishAt[n] <= now) == ended)
            .toArray();
    if (ended) {
      matches =
          IntStream.of(matches)
              .boxed()
              .sorted(Comparator.comparingDouble(n -> -finishAt[n]))
              .mapToInt(n -> n)
              .toArray();
    }
    StringBuilder page = new StringBuilder(PAGE * 256).append("{\"jobs\":[");
    for (int i = from; i < Math.min(matches.length, from + PAGE); i++) {
      describe(matches[i], now, i > from ? page.append(',') : page);
    }
    return page.append(
            from + PAGE < matches.length ? "],\"nextPageToken\":\"" + (from + PAGE) + "\"}" : "]}")
        .toString();
  }

  /** Notes that a poller has read the job, and returns whether it is done. */
  private boolean read(int n, double now) {
    if (!seen.get(n)) {
      seen.set(n);
      seenCount++;
    }
    boolean done = finishAt[n] <= now;
    if (done && seenDoneAt[n] == 0) {
      seenDoneAt[n] = now;
    }
    return done;
  }

  private StringBuilder describe(int n, double now, StringBuilder json) {
    boolean done = read(n, now);
    return json.append("{\"id\":\"job-")
        .append(n)
        .append("\",\"projectId\":\"p-")
        .append(n / perProject)
        .append("\",\"name\":\"nightly-load-")
        .append(n)
        .append("\",\"type\":\"JOB_TYPE_BATCH\",\"currentState\":\"")
        .append(done ? "JOB_STATE_DONE" : "JOB_STATE_RUNNING")
        .append(
            "\",\"currentStateTime\":\"2026-01-01T00:00:05Z\",\"createTime\":\"2026-01-01T00:00:00Z\",\"location\":\"us-central1\"}");
  }
}
