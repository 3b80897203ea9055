package io.triggerd.benchmarks.speed;

import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.PfxOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A self-signed certificate for localhost, in a key store. */
record Certificate(Path keyStore) {
  private static final String PASSWORD = "benchmark";

  static Certificate createIn(Path folder) throws IOException, InterruptedException {
    Path keyStore = folder.resolve("keys.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost"));
    command.addAll(List.of("-ext", "san=dns:localhost", "-storepass", PASSWORD));
    command.addAll(List.of("-keystore", keyStore.toString()));
    if (new ProcessBuilder(command).start().waitFor() != 0) {
      throw new IOException("keytool failed");
    }
    return new Certificate(keyStore);
  }

  KeyCertOptions forServer() {
    return new PfxOptions().setPath(keyStore.toString()).setPassword(PASSWORD);
  }

  /** The variables that make a daemon trust it. */
  Map<String, String> trust() {
    return Map.of(
        "TRIGGERD_JAVA_OPTS",
        "-Djavax.net.ssl.trustStore=%s -Djavax.net.ssl.trustStorePassword=%s"
            .formatted(keyStore, PASSWORD));
  }
}
