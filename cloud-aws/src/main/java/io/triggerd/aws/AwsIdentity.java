package io.triggerd.aws;

import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.awscore.AwsRequest;

/** A pinned identity and region, under one version of its connection. */
record AwsIdentity(SdkClients clients, AwsPins pins) {
  <C, Q extends AwsRequest, R> CompletableFuture<R> send(
      AwsApi<C> service,
      AwsCredentials credentials,
      Q request,
      BiFunction<C, Q, CompletableFuture<R>> call) {
    return clients.send(service, pins, credentials, request, call);
  }

  /** Sends a request that carries a token of its own in place of a signature. */
  <C, Q extends AwsRequest, R> CompletableFuture<R> sendUnsigned(
      AwsApi<C> service, Q request, BiFunction<C, Q, CompletableFuture<R>> call) {
    return send(service, AnonymousCredentialsProvider.create().resolveCredentials(), request, call);
  }

  /** The identity that assumes the last role of this one's chain. */
  AwsIdentity previous() {
    return new AwsIdentity(clients, pins.upTo(pins.roleChain().size() - 1));
  }
}
