package io.triggerd.triggers.declared;

import io.triggerd.api.ConnectionUse;
import io.triggerd.api.Doctor;
import io.triggerd.api.Host;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.TriggerType;
import io.triggerd.serialization.Connection;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.triggers.declared.format.Auth;
import io.triggerd.triggers.declared.format.DefinitionFile;
import io.triggerd.triggers.declared.format.TypeDefinition;
import io.triggerd.triggers.declared.transport.WebDoctor;
import io.triggerd.triggers.declared.transport.WebTransport;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types of one file. Each file is a plug-in of its own, so a mistake in it hurts no other.
 *
 * @param file null for the shipped types
 */
record DefinitionPlugin(List<TypeDefinition> definitions, @Nullable DefinitionFile file)
    implements Plugin {
  @Override
  public List<TriggerType<?, ?>> types(Host host) {
    return definitions.stream()
        .<TriggerType<?, ?>>map(type -> DeclaredType.of(host, type))
        .toList();
  }

  @Override
  public List<Doctor> doctors(Host host) {
    return webAuths().<Doctor>map(auth -> new WebDoctor(host, auth)).toList();
  }

  @Override
  public String describe(Throwable failure) {
    if (file == null) {
      return Plugin.super.describe(failure);
    }
    return failure instanceof InvalidInputException mistake
        ? file.locate(mistake).getMessage()
        : file.name() + ": " + failure;
  }

  /** Only for a definition's own {@code conn_type}. The standard types have their plug-ins. */
  @Override
  public ConnectionUse check(Connection connection, Host host) {
    Optional<Auth.Web> auth =
        webAuths()
            .filter(its -> its.connectionType().equalsIgnoreCase(connection.type()))
            .findFirst();
    auth.ifPresent(its -> WebTransport.check(connection, its));
    return auth.isPresent() ? ConnectionUse.USABLE : ConnectionUse.NONE;
  }

  @Override
  public List<Quota> quotas() {
    return definitions.stream().flatMap(type -> type.quotas().all()).toList();
  }

  private Stream<Auth.Web> webAuths() {
    return definitions.stream()
        .filter(type -> type.authKind() == Auth.Kind.HTTP)
        .map(type -> (Auth.Web) ParsedApi.of(type.api()).api().auth());
  }
}
