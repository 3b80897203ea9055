package io.triggerd.runtime.outbound;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Http;
import io.triggerd.runtime.loop.Threads;
import io.triggerd.runtime.support.RoundRobin;
import io.triggerd.serialization.JsonSize;
import io.vertx.core.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.zip.GZIPInputStream;

/**
 * Unzips downloaded replies and completes their futures, which is when plug-ins parse them.
 *
 * <p>A small reply is completed on the event loop. Large ones go to a worker thread, one at a time,
 * with senders taking turns. So only one large reply is ever unzipped and being parsed, and that
 * one is refused if it would take more than a quarter of the heap.
 *
 * <p>Vert.x's own decompression is not used. It unzips all that one read from the socket brought,
 * even while the download is paused, and 64 KiB of gzip can hold 64 MiB.
 */
final class ReplyDecoder {
  /** Besides its tree, a reply takes its own bytes and their text. */
  private static final int COPIES = 2;

  /** No JSON takes more than this many times its length as a tree. */
  private static final int WORST_GROWTH = 64;

  private final Context loop;
  private final long maxCost;
  private final int maxBytes;
  private final Executor worker = Threads.upTo(1, "triggerd-reply");
  private final RoundRobin<Download> waiting = new RoundRobin<>();

  private boolean working;

  /**
   * @param limit how much of the body is wanted
   */
  record Download(
      int status,
      Map<String, String> headers,
      ReplyBody body,
      boolean gzipped,
      int limit,
      CompletableFuture<Http.Reply> reply) {}

  ReplyDecoder(Context loop, long heapBytes) {
    this.loop = loop;
    this.maxCost = heapBytes / 4;
    this.maxBytes = (int) Math.min(Http.MAX_REPLY_BYTES, maxCost / (COPIES + 1));
  }

  /** The longest reply that this heap allows. */
  int maxBytes() {
    return maxBytes;
  }

  CloudException tooLong() {
    CloudException problem =
        new CloudException(Kind.INVALID, "The reply is over " + (maxBytes >> 20) + " MiB");
    return maxBytes < Http.MAX_REPLY_BYTES
        ? problem.withFix("Give the daemon a larger heap")
        : problem;
  }

  void decode(Download download) {
    if (download.body.length() <= Http.SMALL_REPLY_BYTES && deliverIfSmall(download)) {
      return;
    }
    waiting.add(download.body.sender(), download);
    startNext();
  }

  private static boolean deliverIfSmall(Download download) {
    try {
      byte[] body = unzip(download, download.body.bytes(), Http.SMALL_REPLY_BYTES + 1);
      if (body.length > Http.SMALL_REPLY_BYTES) {
        return false;
      }
      deliver(download, body);
    } catch (CloudException garbled) {
      download.reply.completeExceptionally(garbled);
    }
    return true;
  }

  private void startNext() {
    if (working || waiting.size() == 0) {
      return;
    }
    working = true;
    Download download = waiting.remove();
    byte[] downloaded = download.body.bytes();
    download.body.discard();
    worker.execute(
        () -> {
          try {
            deliver(
                download, affordable(unzip(download, downloaded, maxBytes + 1), download.limit));
          } catch (RuntimeException e) {
            download.reply.completeExceptionally(e);
          } finally {
            // This queues behind the parsed result, so results cannot pile up before a busy loop.
            loop.runOnContext(
                unused -> {
                  working = false;
                  startNext();
                });
          }
        });
  }

  private byte[] affordable(byte[] body, int limit) {
    if (body.length > maxBytes) {
      throw tooLong();
    }
    // A body that was cut at the request's limit is not a document to parse.
    if (body.length == limit || body.length < maxCost / WORST_GROWTH) {
      return body;
    }
    long cost = (long) COPIES * body.length + JsonSize.parsedBytes(body);
    if (cost > maxCost) {
      throw new CloudException(
              Kind.INVALID,
              "The reply would take about %d MiB once parsed, and the daemon allows %d MiB"
                  .formatted(cost >> 20, maxCost >> 20))
          .withFix("Give the daemon a larger heap");
    }
    return body;
  }

  /** The start of the body: as much as the request wants, and at most {@code most} bytes. */
  private static byte[] unzip(Download download, byte[] downloaded, int most) {
    int length = Math.min(download.limit, most);
    if (!download.gzipped || downloaded.length == 0) {
      return downloaded.length <= length ? downloaded : Arrays.copyOf(downloaded, length);
    }
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(downloaded))) {
      return in.readNBytes(length);
    } catch (IOException e) {
      throw new CloudException(Kind.TRANSIENT, "The reply's gzip data is damaged");
    }
  }

  private static void deliver(Download download, byte[] body) {
    if (download.gzipped) {
      download.headers.remove("content-encoding");
      download.headers.remove("content-length");
    }
    download.reply.complete(new Http.Reply(download.status, download.headers, body));
  }
}
