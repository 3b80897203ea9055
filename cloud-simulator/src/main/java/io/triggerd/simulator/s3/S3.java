package io.triggerd.simulator.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triggerd.simulator.ApiMethod;
import io.triggerd.simulator.ObjectIndex;
import io.triggerd.simulator.Page;
import io.triggerd.simulator.Reply;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.Service;
import io.triggerd.simulator.Vendor;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * S3's HeadObject and ListObjectsV2, for empty objects, with the bucket in the path. It checks no
 * signatures, and always URL-encodes the keys in a list.
 */
public final class S3 implements Service {
  private final Vendor vendor = new S3Vendor();
  private final Map<String, NavigableSet<String>> buckets = new HashMap<>();
  private int pageCap = 1000;

  public synchronized S3 addBucket(String bucket) {
    keys(bucket);
    return this;
  }

  /** Writes an object, and makes its bucket if need be. */
  public synchronized S3 put(String bucket, String key) {
    keys(bucket).add(key);
    return this;
  }

  public synchronized S3 deleteBucket(String bucket) {
    buckets.remove(bucket);
    return this;
  }

  /** The most keys on one page: 1,000 unless set. */
  public synchronized S3 pageCap(int size) {
    pageCap = size;
    return this;
  }

  @Override
  public Vendor vendor() {
    return vendor;
  }

  @Override
  public List<ApiMethod> methods() {
    return List.of(
        ApiMethod.rest("s3.HeadObject", "HEAD /{bucket}/{key*}", this::head),
        ApiMethod.rest("s3.ListObjectsV2", "GET /{bucket}", this::list));
  }

  private NavigableSet<String> keys(String bucket) {
    return buckets.computeIfAbsent(bucket, unused -> new TreeSet<>(ObjectIndex.ORDER));
  }

  private Reply head(Request request) {
    NavigableSet<String> keys = buckets.get(request.path("bucket"));
    return Reply.empty(keys != null && keys.contains(request.path("key")) ? 200 : 404);
  }

  private Reply list(Request request) {
    NavigableSet<String> keys = buckets.get(request.path("bucket"));
    if (keys == null) {
      throw vendor.error(404);
    }
    String prefix = request.query("prefix");
    String token = request.query("continuation-token");
    String after = request.query("start-after");
    ObjectIndex.Listed page =
        ObjectIndex.page(
            ObjectIndex.from(keys, prefix, token.isEmpty() ? after : ObjectIndex.nameIn(token))
                .filter(key -> !key.equals(after)),
            prefix,
            request.query("delimiter"),
            Page.size(request.query("max-keys", 0), pageCap, pageCap));
    StringBuilder xml = new StringBuilder("<ListBucketResult><EncodingType>url</EncodingType>");
    xml.append("<IsTruncated>%s</IsTruncated>".formatted(page.nextToken() != null));
    if (page.nextToken() != null) {
      xml.append("<NextContinuationToken>%s</NextContinuationToken>".formatted(page.nextToken()));
    }
    for (String key : page.objects()) {
      xml.append("<Contents><Key>%s</Key><Size>0</Size></Contents>".formatted(encode(key)));
    }
    for (String folder : page.folders()) {
      xml.append("<CommonPrefixes><Prefix>%s</Prefix></CommonPrefixes>".formatted(encode(folder)));
    }
    return Reply.text(200, "application/xml", xml + "</ListBucketResult>");
  }

  private static String encode(String key) {
    return URLEncoder.encode(key, UTF_8);
  }
}
