package io.triggerd.triggers.aws.s3;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.aws.Aws;
import io.triggerd.aws.AwsApi;
import io.triggerd.aws.AwsArgs;
import io.triggerd.aws.AwsClient;
import io.triggerd.aws.AwsPins;
import io.triggerd.aws.AwsReplies;
import io.triggerd.support.Paging;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.async.AsyncRequestBody;
import software.amazon.awssdk.core.async.AsyncResponseTransformer;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.S3AsyncClientBuilder;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.s3.model.S3Request;

/** The S3 API as one identity sees it, in whichever region each bucket is. */
record S3(AwsClient<S3AsyncClient> client, KnownBuckets buckets, PageMatcher matcher) {
  /** The most keys that S3 puts on a page. */
  static final int PAGE_SIZE = 1_000;

  private static final AwsApi<S3AsyncClient> SERVICE = new AwsApi<>("s3", "s3", S3::builder);

  /**
   * The statuses with which S3 turns away a request that was sent to, or signed for, another
   * region.
   */
  private static final Set<Integer> MISDIRECTED = Set.of(301, 307, 400);

  private static final String WRONG_REGION = "WrongRegion";

  /** The statuses of a HEAD that have several causes, which only an error's body tells apart. */
  private static final Set<Integer> AMBIGUOUS = Set.of(301, 307, 400, 403, 404);

  private record Head(int status, @Nullable HeadObjectResponse object) {}

  static S3 of(Host host, AwsPins pins) {
    return new S3(
        Aws.of(host).client(SERVICE, pins),
        host.shared(KnownBuckets.class, KnownBuckets::new),
        host.shared(PageMatcher.class, unused -> new PageMatcher()));
  }

  /** An object's metadata. It is empty if the key is missing, and fails if the bucket is. */
  CompletableFuture<Optional<HeadObjectResponse>> head(Gate gate, Location object) {
    // Otherwise the HTTP client would try to unzip the empty body of an object stored with gzip.
    var request =
        HeadObjectRequest.builder()
            .bucket(object.bucket())
            .key(object.key())
            .overrideConfiguration(o -> o.putHeader("Accept-Encoding", "identity"))
            .build();
    return read(
            gate,
            object.bucket(),
            request,
            S3AsyncClient::headObject,
            reply -> reply.thenApply(found -> new Head(200, found)).exceptionally(S3::refusedHead))
        .thenCompose(
            head ->
                head.object() != null
                        || (head.status() == 404 && !buckets.claimCheck(id(object.bucket())))
                    ? completedFuture(Optional.ofNullable(head.object()))
                    : confirmAbsent(gate, object, head.status())
                        .thenApply(absent -> Optional.empty()));
  }

  /**
   * Lists the objects under a prefix, one page at a time.
   *
   * @param process runs off the event loop, and answers whether it wants the next page
   */
  CompletableFuture<Void> list(
      Gate gate,
      Location prefix,
      Consumer<ListObjectsV2Request.Builder> options,
      Function<List<S3Object>, CompletableFuture<Boolean>> process) {
    Paging.Reader<String> pages =
        token ->
            page(
                gate,
                prefix,
                options.andThen(request -> request.continuationToken(token)),
                (objects, next) -> process.apply(objects).thenApply(more -> more ? next : ""));
    return Paging.forEach(pages, next -> next);
  }

  /**
   * Reads one page of the objects under a prefix.
   *
   * @param process runs off the event loop, with the objects and the next page's token. That is
   *     empty after the last page.
   */
  <T> CompletableFuture<T> page(
      Gate gate,
      Location prefix,
      Consumer<ListObjectsV2Request.Builder> options,
      BiFunction<List<S3Object>, String, CompletableFuture<T>> process) {
    // Without an encoding, a key with a control character would make the reply's XML unreadable.
    var request =
        ListObjectsV2Request.builder()
            .bucket(prefix.bucket())
            .prefix(prefix.key())
            .encodingType(EncodingType.URL)
            .applyMutation(options)
            .build();
    return read(
        gate,
        prefix.bucket(),
        request,
        S3AsyncClient::listObjectsV2,
        reply -> reply.thenCompose(page -> process.apply(page.contents(), nextToken(page))));
  }

  CompletableFuture<byte[]> get(Gate gate, Location object) {
    var request = GetObjectRequest.builder().bucket(object.bucket()).key(object.key()).build();
    return read(
        gate,
        object.bucket(),
        request,
        (sdk, bound) -> sdk.getObject(bound, AsyncResponseTransformer.toBytes()),
        reply -> reply.thenApply(ResponseBytes::asByteArrayUnsafe));
  }

  /**
   * Writes an object. That is safe to repeat, so it is sent like a read. It succeeds only if the
   * reply has an ETag, so that a proxy's 200 does not count.
   */
  CompletableFuture<?> put(Gate gate, Location object, byte[] content) {
    var request = PutObjectRequest.builder().bucket(object.bucket()).key(object.key()).build();
    return read(
        gate,
        object.bucket(),
        request,
        (sdk, bound) -> sdk.putObject(bound, AsyncRequestBody.fromBytesUnsafe(content)),
        reply -> reply.thenApply(stored -> AwsReplies.present(stored.eTag())));
  }

  /** Empty after the last page. A garbled reply must not pass for the end of the list. */
  private static String nextToken(ListObjectsV2Response page) {
    return AwsReplies.present(page.isTruncated())
        ? AwsReplies.present(page.nextContinuationToken())
        : "";
  }

  /**
   * Finds out with a list, whose errors have a body, why a HEAD was refused. It fails with that
   * cause, unless the cause is that the key is missing.
   */
  private CompletableFuture<?> confirmAbsent(Gate gate, Location object, int status) {
    CompletableFuture<?> listed =
        list(
            gate,
            object,
            request -> request.maxKeys(1),
            page -> {
              // A key sorts before every other key that starts with it.
              if (status != 404 && !page.isEmpty() && object.key().equals(page.get(0).key())) {
                throw unreadable(object, status);
              }
              return completedFuture(false);
            });
    return listed.handle(
        (done, failure) -> {
          CloudException problem = failure == null ? null : CloudException.of(failure);
          boolean denied = problem != null && problem.reason().equals("AccessDenied");
          // S3 denies a list only if its bucket exists, and then a 404 was about the key.
          if (problem == null || (denied && status == 404)) {
            buckets.setExists(id(object.bucket()));
            return true;
          }
          if (problem.kind() == Kind.NOT_FOUND) {
            buckets.forgetExists(id(object.bucket()));
          }
          throw denied && problem.fix() == null
              ? problem.withFix(
                  "Allow s3:GetObject on the key and s3:ListBucket on the bucket. Without the latter, S3 answers 403 for a missing key.")
              : problem;
        });
  }

  private static CloudException unreadable(Location object, int status) {
    String message = "s3:HeadObject answered HTTP " + status + ", though " + object + " is listed";
    return switch (status) {
      case 403 ->
          new CloudException(Kind.DENIED, message).withFix("Allow s3:GetObject on the key.");
      case 400 ->
          new CloudException(Kind.INVALID, message)
              .withFix(
                  "If it is encrypted with a customer's own key, wait for it with wildcard_match, which only lists.");
      default -> new CloudException(Kind.TRANSIENT, message);
    };
  }

  private static Head refusedHead(Throwable failure) {
    if (failure.getCause() instanceof S3Exception refusal) {
      if (AMBIGUOUS.contains(refusal.statusCode())) {
        return new Head(refusal.statusCode(), null);
      }
      if (refusal.statusCode() == 503) {
        throw new CloudException(Kind.THROTTLED, "s3:HeadObject answered HTTP 503");
      }
    }
    throw new CompletionException(failure);
  }

  /**
   * Sends a request to the bucket's region, and once more if S3 answers that it is in another.
   *
   * @param interpret sees the SDK's own reply or failure, off the event loop
   */
  private <Q extends S3Request, R, T> CompletableFuture<T> read(
      Gate gate,
      String bucket,
      Q request,
      BiFunction<S3AsyncClient, Q, CompletableFuture<R>> call,
      Function<CompletableFuture<R>, CompletableFuture<T>> interpret) {
    Supplier<CompletableFuture<T>> attempt =
        () -> {
          String region = buckets.region(id(bucket));
          return client
              .inRegion(region)
              .read(
                  gate,
                  S3Plugin.READS,
                  request,
                  (sdk, bound) ->
                      interpret.apply(
                          call.apply(sdk, bound)
                              .exceptionallyCompose(
                                  failure -> failedFuture(noteRegion(failure, bucket, region)))));
        };
    return attempt
        .get()
        .exceptionallyCompose(
            failure ->
                CloudException.of(failure).reason().equals(WRONG_REGION)
                    ? attempt.get()
                    : failedFuture(failure));
  }

  /**
   * If S3 says that the bucket is in another region, remembers that and fails with it as the cause.
   */
  private Throwable noteRegion(Throwable failure, String bucket, String asked) {
    if (!(failure.getCause() instanceof S3Exception refusal)
        || !MISDIRECTED.contains(refusal.statusCode())) {
      return failure;
    }
    String region =
        refusal
            .awsErrorDetails()
            .sdkHttpResponse()
            .firstMatchingHeader("x-amz-bucket-region")
            .filter(named -> named.matches(AwsArgs.REGION))
            .orElse(asked);
    if (region.equals(asked)) {
      return failure;
    }
    buckets.setRegion(id(bucket), region);
    return new CloudException(
            Kind.TRANSIENT, "Bucket " + bucket + " is in region " + region + ", not " + asked)
        .withReason(WRONG_REGION);
  }

  private KnownBuckets.Id id(String bucket) {
    return new KnownBuckets.Id(client.pins(), bucket);
  }

  /**
   * At a connection's own endpoint the bucket goes in the path, as it does with Airflow. In the
   * host name it would let a caller choose where the request goes.
   */
  private static S3AsyncClientBuilder builder() {
    S3EndpointProvider standard = S3EndpointProvider.defaultProvider();
    return S3AsyncClient.builder()
        .endpointProvider(
            params ->
                standard.resolveEndpoint(
                    params.toBuilder().forcePathStyle(params.endpoint() != null).build()));
  }
}
