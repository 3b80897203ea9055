package io.triggerd.triggers.declared;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.ArgValues;
import io.triggerd.api.Host;
import io.triggerd.aws.AwsArgs;
import io.triggerd.aws.WaiterArgs;
import io.triggerd.google.GoogleArgs;
import io.triggerd.google.GoogleClient;
import io.triggerd.google.GooglePins;
import io.triggerd.serialization.Durations;
import io.triggerd.triggers.declared.format.Auth;
import io.triggerd.triggers.declared.format.TypeDefinition;
import io.triggerd.triggers.declared.format.Values;
import io.triggerd.triggers.declared.format.Variable;
import io.triggerd.triggers.declared.transport.WebTransport;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The args of a declared type: its vendor's usual ones, and those that its definition lists. */
sealed interface DeclaredArgs {
  ArgValues declared();

  /** Resolves the identity at registration. May block briefly. */
  DeclaredPins pin(Host host, Auth auth, String definition);

  /** The poll interval, given the one that the definition sets. */
  default Duration interval(Duration ofDefinition) {
    JsonNode given = declared().json().get(TypeDefinition.POLL_INTERVAL);
    return given == null || given.isNull() ? ofDefinition : Durations.parse("", given);
  }

  /** A deadline that the vendor's usual args ask for. */
  default @Nullable UnaryOperator<Instant> deadline(Duration interval) {
    return null;
  }

  record OnGoogle(ArgValues declared, GoogleArgs google) implements DeclaredArgs {
    @Override
    public DeclaredPins pin(Host host, Auth auth, String definition) {
      Auth.Google api = (Auth.Google) auth;
      String region = api.region().text(Values.NONE.with(Variable.ARGS, declared.json()));
      GoogleClient client = GoogleClient.of(host);
      GooglePins pins;
      if (!api.needsProject()) {
        pins = client.pinIdentity(google);
      } else {
        pins = region.isEmpty() ? client.pin(google) : client.pin(google, "region", region);
      }
      return new DeclaredPins(pins, null, null, definition);
    }
  }

  record OnAws(ArgValues declared, AwsArgs aws, WaiterArgs waiter) implements DeclaredArgs {
    @Override
    public DeclaredPins pin(Host host, Auth auth, String definition) {
      String region =
          ((Auth.Aws) auth).region().text(Values.NONE.with(Variable.ARGS, declared.json()));
      return new DeclaredPins(
          null, (region.isEmpty() ? aws : aws.inRegion(region)).pin(host), null, definition);
    }

    @Override
    public Duration interval(Duration ofDefinition) {
      return waiter.interval(ofDefinition);
    }

    @Override
    public @Nullable UnaryOperator<Instant> deadline(Duration interval) {
      return waiter.deadline(interval);
    }
  }

  record OnWeb(ArgValues declared) implements DeclaredArgs {
    @Override
    public DeclaredPins pin(Host host, Auth auth, String definition) {
      Auth.Web web = (Auth.Web) auth;
      String connection = declared.json().path(web.connectionArg()).asText();
      return new DeclaredPins(null, null, WebTransport.pin(host, web, connection), definition);
    }
  }
}
