package io.triggerd.runtime.outbound;

import io.triggerd.api.Http;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.streams.WriteStream;
import io.vertx.ext.web.codec.spi.BodyStream;
import org.jspecify.annotations.Nullable;

/** The bytes of one reply as they arrive, still compressed, and counted in {@link ReplyMemory}. */
final class ReplyBody implements BodyStream<Void> {
  interface Listener {
    void onGrowth(int bytes);

    /** The body was discarded to make room. */
    void onEviction();
  }

  private final Sender sender;
  private final ReplyMemory memory;
  private final Listener listener;
  private @Nullable Buffer bytes;
  private @Nullable Handler<Void> resume;
  private int expectedLength;
  private boolean stopped;

  ReplyBody(Sender sender, ReplyMemory memory, Listener listener) {
    this.sender = sender;
    this.memory = memory;
    this.listener = listener;
  }

  Sender sender() {
    return sender;
  }

  int length() {
    return bytes == null ? 0 : bytes.length();
  }

  /** Saves growing the buffer. Room beyond a small reply would be memory that nothing counts. */
  void expect(long length) {
    expectedLength = length <= Http.SMALL_REPLY_BYTES ? (int) length : 0;
  }

  /** Ignores whatever else arrives. */
  void stop() {
    stopped = true;
  }

  byte[] bytes() {
    return bytes == null ? new byte[0] : bytes.getBytes();
  }

  /** Drops the bytes, and stops counting them. */
  void discard() {
    int length = length();
    bytes = null;
    memory.remove(this, length);
  }

  void evict() {
    discard();
    listener.onEviction();
  }

  /** Lets a paused download go on. */
  void resume() {
    Handler<Void> paused = resume;
    resume = null;
    if (paused != null) {
      paused.handle(null);
    }
  }

  @Override
  public Future<Void> write(Buffer chunk) {
    if (!stopped) {
      bytes = (bytes == null ? Buffer.buffer(expectedLength) : bytes).appendBuffer(chunk);
      memory.add(this, chunk.length());
      listener.onGrowth(length());
    }
    return Future.succeededFuture();
  }

  @Override
  public boolean writeQueueFull() {
    return !stopped && memory.mustPause(this);
  }

  @Override
  public WriteStream<Buffer> drainHandler(@Nullable Handler<Void> handler) {
    resume = handler;
    return this;
  }

  // The exchange learns of the end, and of a failure, from the web client's own future.

  @Override
  public Future<Void> end() {
    return Future.succeededFuture();
  }

  @Override
  public Future<Void> result() {
    return Future.succeededFuture();
  }

  @Override
  public void handle(Throwable failure) {}

  @Override
  public WriteStream<Buffer> exceptionHandler(@Nullable Handler<Throwable> handler) {
    return this;
  }

  @Override
  public WriteStream<Buffer> setWriteQueueMaxSize(int size) {
    return this;
  }
}
