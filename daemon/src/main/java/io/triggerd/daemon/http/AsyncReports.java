package io.triggerd.daemon.http;

import io.triggerd.store.sql.Reports;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** Reads the store's {@link Reports} on the threads that read the store. */
public record AsyncReports(Reports reports, Executor readers) {
  public <T> CompletableFuture<T> read(Function<Reports, T> report) {
    return CompletableFuture.supplyAsync(() -> report.apply(reports), readers);
  }
}
