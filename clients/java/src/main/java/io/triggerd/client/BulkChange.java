package io.triggerd.client;

import io.triggerd.serialization.BulkCount;
import io.triggerd.serialization.BulkResult;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * A retry or a cancel of all triggers that match a filter, which has been counted but not yet done.
 * It never touches a trigger that was registered after the count.
 */
public final class BulkChange {
  private final Transport transport;
  private final Call call;
  private final BulkCount counted;

  private BulkChange(Transport transport, Call call, BulkCount counted) {
    this.transport = transport;
    this.call = call;
    this.counted = counted;
  }

  static BulkChange prepare(Transport transport, Call call) throws InterruptedException {
    return new BulkChange(
        transport, call, transport.send(call.with("dry_run", true), BulkCount.class));
  }

  /** How many triggers it would change. */
  public long count() {
    return counted.count();
  }

  /** How many of them it would ask to stop their jobs. */
  public long stops() {
    return counted.stops();
  }

  /** Makes the change. It is safe to repeat, as after an {@link UnreachableException}. */
  public Result apply() throws InterruptedException {
    long done = 0;
    List<BulkResult.Refused> refused = new ArrayList<>();
    for (UUID cursor = counted.cursor(); cursor != null; ) {
      BulkResult page = transport.send(call.with("cursor", cursor), BulkResult.class);
      done += page.done();
      refused.addAll(page.refused());
      cursor = page.nextCursor();
    }
    return new Result(done, refused);
  }

  /** How many triggers were changed, and why each of the others was not. */
  public record Result(long done, List<BulkResult.Refused> refused) {}
}
