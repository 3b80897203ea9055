package io.triggerd.google;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Doctor;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.Source;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows a connection from its credentials, through each hop of a chain, to a project. */
public final class GoogleDoctor implements Doctor {

  /** An id for a probe to read. It is valid for a job of any service, and no job has it. */
  private static final String NO_SUCH_JOB = "2000-01-01_00_00_00-1";

  private final GoogleClient client;
  private final Map<String, Probe> probes = Collections.synchronizedMap(new TreeMap<>());

  /** A read that needs one permission. A 404 passes if it names {@link #NO_SUCH_JOB}. */
  @FunctionalInterface
  interface Probe {
    CompletableFuture<?> read(GooglePins pins, Gate gate);
  }

  private GoogleDoctor(Host host) {
    this.client = GoogleClient.of(host);
  }

  /** The daemon's one doctor for Google, which any of its plug-ins may offer. */
  public static GoogleDoctor of(Host host) {
    return host.shared(GoogleDoctor.class, GoogleDoctor::new);
  }

  /** Adds probes of a service's permissions {@code jobs.get} and {@code jobs.list}. */
  public GoogleDoctor checkingJobs(String service, Function<GooglePins, Source<?>> jobs) {
    checking(service + ".jobs.get", (pins, gate) -> jobs.apply(pins).get(NO_SUCH_JOB, gate));
    return checking(
        service + ".jobs.list",
        (pins, gate) -> requireNonNull(jobs.apply(pins).listing()).page(List.of(), null, gate));
  }

  GoogleDoctor checking(String permission, Probe probe) {
    probes.put(permission, probe);
    return this;
  }

  @Override
  public String connectionType() {
    return GoogleConnection.TYPE;
  }

  @Override
  public String defaultConnection() {
    return GoogleArgs.DEFAULT_CONNECTION;
  }

  @Override
  public List<Finding> examine(Question question, Gate gate) {
    Examination examination = new Examination();
    try {
      examination.run(question, gate);
    } catch (InvalidInputException e) {
      examination.failed(e.getMessage(), null);
    } catch (CompletionException | CloudException e) {
      CloudException problem = CloudException.of(e);
      examination.failed(problem.getMessage(), problem.fix());
    }
    return examination.findings;
  }

  /** Each check of the identity depends on the one before, so the first failure ends them. */
  private final class Examination {
    private final Identities identities = client.identities();
    private final List<Finding> findings = new ArrayList<>();
    private String check = "connection";

    void run(Question question, Gate gate) {
      String id = question.connection();
      boolean defined = identities.connections().isDefined(id);
      GoogleConnection connection = identities.connections().get(id, defined);
      List<String> chain =
          Identities.chain(connection, GoogleNames.chain("chain", question.chain()));
      passed(
          connection
              + (defined ? " is defined" : " is not defined, so it means default credentials")
              + (connection.endpoint() == null
                  ? ""
                  : "; its requests go to " + connection.endpoint()));

      check = "credentials";
      CredentialSource source = connection.credentials();
      String caller = identities.mintAfresh(connection, List.of()).join().account();
      passed(
          source == null
              ? "anonymous"
              : source.load() + (caller == null ? "" : " act as " + Text.printable(caller)));

      for (int hop = 0; hop < chain.size(); hop++) {
        if (!impersonates(
            connection, chain.subList(0, hop + 1), hop == 0 ? caller : chain.get(hop - 1))) {
          return;
        }
      }

      check = "project";
      String region = requireNonNullElse(question.region(), "us-central1");
      GooglePins pins =
          client.pin(new GoogleArgs(question.project(), id, question.chain()), "region", region);
      passed(pins.place());
      new TreeMap<>(probes)
          .forEach((permission, probe) -> probe(permission, probe.read(pins, gate)));
    }

    /** Google does not say which hop of a chain it refused, so each longer prefix is tried. */
    private boolean impersonates(
        GoogleConnection connection, List<String> prefix, @Nullable String caller) {
      String target = prefix.get(prefix.size() - 1);
      check = "impersonate " + target;
      try {
        identities.mintAfresh(connection, prefix).join();
        passed(
            Text.printable(requireNonNullElse(caller, "The credentials"))
                + " may act as "
                + target);
        return true;
      } catch (CompletionException e) {
        CloudException problem = CloudException.of(e);
        boolean lacksRole = problem.reason().equals("PERMISSION_DENIED");
        failed(
            problem.getMessage(),
            lacksRole ? GrantCommands.toImpersonate(target, caller) : problem.fix());
        return false;
      }
    }

    private void probe(String permission, CompletableFuture<?> read) {
      check = "permission " + permission;
      try {
        read.join();
        passed("granted");
      } catch (CompletionException e) {
        CloudException problem = CloudException.of(e);
        if (problem.kind() == Kind.NOT_FOUND && problem.getMessage().contains(NO_SUCH_JOB)) {
          passed("not refused");
        } else {
          failed(problem.getMessage(), problem.fix());
        }
      }
    }

    private void passed(String detail) {
      findings.add(new Finding(check, true, detail, null));
    }

    void failed(String detail, @Nullable String fix) {
      findings.add(new Finding(check, false, detail, fix));
    }
  }
}
