package io.triggerd.simulator.s3;

import io.triggerd.simulator.ApiError;
import io.triggerd.simulator.Reply;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.Vendor;

/** S3's errors, which differ from those of other AWS services. Any caller is let in. */
final class S3Vendor implements Vendor {
  @Override
  public String identify(Request request) {
    return "";
  }

  @Override
  public Reply render(Request request, ApiError error) {
    String message = error.message().replace("&", "&amp;").replace("<", "&lt;");
    return Reply.text(
        error.status(),
        "application/xml",
        "<Error><Code>%s</Code><Message>%s</Message></Error>".formatted(error.code(), message));
  }

  @Override
  public ApiError error(int status) {
    return switch (status) {
      case 403 -> new ApiError(403, "AccessDenied", "Access Denied");
      case 404 -> new ApiError(404, "NoSuchBucket", "The specified bucket does not exist");
      case 429, 503 -> throttled("");
      default -> new ApiError(status, "InternalError", "The request failed.");
    };
  }

  @Override
  public ApiError throttled(String limit) {
    return new ApiError(503, "SlowDown", "Please reduce your request rate.");
  }
}
