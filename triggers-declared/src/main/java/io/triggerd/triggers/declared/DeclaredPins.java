package io.triggerd.triggers.declared;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.triggerd.api.Host;
import io.triggerd.api.Pins;
import io.triggerd.aws.Aws;
import io.triggerd.aws.AwsJsonClient;
import io.triggerd.aws.AwsPins;
import io.triggerd.google.GoogleClient;
import io.triggerd.google.GooglePins;
import io.triggerd.triggers.declared.format.Auth;
import io.triggerd.triggers.declared.format.JobApi;
import io.triggerd.triggers.declared.format.Values;
import io.triggerd.triggers.declared.format.Variable;
import io.triggerd.triggers.declared.transport.AwsTransport;
import io.triggerd.triggers.declared.transport.GoogleTransport;
import io.triggerd.triggers.declared.transport.Transport;
import io.triggerd.triggers.declared.transport.WebTransport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the registration of a declared type fixes. Exactly one of the three identities is set.
 *
 * @param definition the {@link JobApi} as it was at registration
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record DeclaredPins(
    @Nullable GooglePins google,
    @Nullable AwsPins aws,
    WebTransport.@Nullable Pinned http,
    String definition)
    implements Pins {

  @Override
  public @Nullable String connection() {
    return identity().connection();
  }

  @Override
  public List<String> assumes() {
    return identity().assumes();
  }

  @Override
  public @Nullable String actsAs() {
    return identity().actsAs();
  }

  @Override
  public @Nullable String location() {
    return identity().location();
  }

  /** The variables that say where the jobs are. */
  Values place() {
    return Values.NONE
        .with(Variable.PROJECT, google == null ? null : google.project())
        .with(Variable.REGION, google != null ? google.region() : aws != null ? aws.region() : null)
        .with(Variable.LOGIN, http == null ? null : http.login());
  }

  Transport transport(Host host, Auth auth, Values values) {
    if (auth instanceof Auth.Google api) {
      return new GoogleTransport(
          GoogleClient.of(host), requireNonNull(google), api.hostName(values));
    } else if (auth instanceof Auth.Aws api) {
      return new AwsTransport(new AwsJsonClient(Aws.of(host), api.api(), requireNonNull(aws)));
    } else {
      return new WebTransport(host, (Auth.Web) auth, requireNonNull(http).connection());
    }
  }

  private Pins identity() {
    return google != null ? google : aws != null ? aws : requireNonNull(http);
  }
}
