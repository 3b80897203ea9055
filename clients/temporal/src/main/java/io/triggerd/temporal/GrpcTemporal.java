package io.triggerd.temporal;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.enums.v1.PendingActivityState;
import io.temporal.api.failure.v1.ApplicationFailureInfo;
import io.temporal.api.failure.v1.Failure;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.api.taskqueue.v1.TaskQueue;
import io.temporal.api.workflow.v1.PendingActivityInfo;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.GetWorkflowExecutionHistoryRequest;
import io.temporal.api.workflowservice.v1.PollActivityTaskQueueRequest;
import io.temporal.api.workflowservice.v1.PollActivityTaskQueueResponse;
import io.temporal.api.workflowservice.v1.RecordActivityTaskHeartbeatRequest;
import io.temporal.api.workflowservice.v1.RespondActivityTaskCanceledRequest;
import io.temporal.api.workflowservice.v1.RespondActivityTaskCompletedRequest;
import io.temporal.api.workflowservice.v1.RespondActivityTaskFailedRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc.WorkflowServiceBlockingStub;
import java.lang.management.ManagementFactory;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One task queue of a Temporal server. It uses the SDK's service client and not its worker, which
 * cannot record heartbeat details in the same call as a failure.
 */
final class GrpcTemporal implements Temporal {
  private final WorkflowServiceBlockingStub service;
  private final String namespace;
  private final String taskQueue;
  private final String identity = "triggerd:" + ManagementFactory.getRuntimeMXBean().getName();
  private final Context.CancellableContext polls = Context.ROOT.withCancellation();

  GrpcTemporal(WorkflowServiceBlockingStub service, String namespace, String taskQueue) {
    this.service = service;
    this.namespace = namespace;
    this.taskQueue = taskQueue;
  }

  /** Throws unless the server knows the namespace and accepts the credentials. */
  void checkAccess() {
    var unused =
        service.describeNamespace(
            DescribeNamespaceRequest.newBuilder().setNamespace(namespace).build());
  }

  /** Ends the polls that are waiting, so that Temporal gives the next attempts to other workers. */
  void stopPolling() {
    polls.close();
  }

  @Override
  public Optional<PollActivityTaskQueueResponse> poll() {
    var request =
        PollActivityTaskQueueRequest.newBuilder()
            .setNamespace(namespace)
            .setIdentity(identity)
            .setTaskQueue(TaskQueue.newBuilder().setName(taskQueue))
            .build();
    Context outer = polls.attach();
    try {
      return Optional.of(service.pollActivityTaskQueue(request))
          .filter(task -> !task.getTaskToken().isEmpty());
    } finally {
      polls.detach(outer);
    }
  }

  @Override
  public Heartbeat heartbeat(Progress progress) {
    var request =
        RecordActivityTaskHeartbeatRequest.newBuilder()
            .setNamespace(namespace)
            .setIdentity(identity)
            .setTaskToken(token(progress))
            .setDetails(Protos.payloads(progress))
            .build();
    return ifFound(() -> service.recordActivityTaskHeartbeat(request))
        .map(reply -> reply.getCancelRequested() ? Heartbeat.CANCEL_REQUESTED : Heartbeat.RECORDED)
        .orElse(Heartbeat.ATTEMPT_OVER);
  }

  @Override
  public boolean answer(Progress progress, Answer answer) {
    return ifFound(() -> send(token(progress), answer)).isPresent();
  }

  private Object send(ByteString token, Answer answer) {
    if (answer instanceof Answer.Completed completed) {
      return service.respondActivityTaskCompleted(
          RespondActivityTaskCompletedRequest.newBuilder()
              .setNamespace(namespace)
              .setIdentity(identity)
              .setTaskToken(token)
              .setResult(Protos.payloads(completed.result()))
              .build());
    }
    if (answer instanceof Answer.Failed failed) {
      return service.respondActivityTaskFailed(
          RespondActivityTaskFailedRequest.newBuilder()
              .setNamespace(namespace)
              .setIdentity(identity)
              .setTaskToken(token)
              .setFailure(failure(failed))
              .setLastHeartbeatDetails(Protos.payloads(failed.progress()))
              .build());
    }
    var request =
        RespondActivityTaskCanceledRequest.newBuilder()
            .setNamespace(namespace)
            .setIdentity(identity)
            .setTaskToken(token);
    Optional.ofNullable(((Answer.Cancelled) answer).details())
        .map(Protos::payloads)
        .ifPresent(request::setDetails);
    return service.respondActivityTaskCanceled(request.build());
  }

  private static Failure failure(Answer.Failed failed) {
    var info =
        ApplicationFailureInfo.newBuilder()
            .setType(failed.type())
            .setNonRetryable(!failed.retryable());
    Optional.ofNullable(failed.details()).map(Protos::payloads).ifPresent(info::setDetails);
    return Failure.newBuilder()
        .setMessage(failed.message())
        .setSource("triggerd")
        .setApplicationFailureInfo(info)
        .build();
  }

  @Override
  public Map<String, Pending> pending(Activity.Run run) {
    var request =
        DescribeWorkflowExecutionRequest.newBuilder()
            .setNamespace(namespace)
            .setExecution(execution(run))
            .build();
    // A run that has closed still lists the activities that were open then.
    return ifFound(() -> service.describeWorkflowExecution(request))
        .filter(reply -> !reply.getWorkflowExecutionInfo().hasCloseTime())
        .stream()
        .flatMap(reply -> reply.getPendingActivitiesList().stream())
        .filter(activity -> activity.getActivityType().getName().equals(Handover.ACTIVITY_TYPE))
        .collect(Collectors.toMap(PendingActivityInfo::getActivityId, GrpcTemporal::pending));
  }

  private static Pending pending(PendingActivityInfo activity) {
    PendingActivityState state = activity.getState();
    return new Pending(
        state != PendingActivityState.PENDING_ACTIVITY_STATE_SCHEDULED
            && state != PendingActivityState.PENDING_ACTIVITY_STATE_PAUSED,
        state == PendingActivityState.PENDING_ACTIVITY_STATE_CANCEL_REQUESTED,
        Protos.instant(activity.getLastHeartbeatTime()),
        Progress.of(activity.getHeartbeatDetails()).orElse(null));
  }

  @Override
  public Set<Activity> cancelled(Activity.Run run, Collection<Activity> activities) {
    Map<String, List<Activity>> byId =
        activities.stream().collect(Collectors.groupingBy(Activity::id));
    Map<Long, Activity> byScheduledEvent = new HashMap<>();
    Set<Activity> cancelled = new HashSet<>();
    var request =
        GetWorkflowExecutionHistoryRequest.newBuilder()
            .setNamespace(namespace)
            .setExecution(execution(run));
    do {
      var page = ifFound(() -> service.getWorkflowExecutionHistory(request.build()));
      if (page.isEmpty()) {
        return cancelled;
      }
      for (HistoryEvent event : page.get().getHistory().getEventsList()) {
        if (event.hasActivityTaskScheduledEventAttributes()) {
          String id = event.getActivityTaskScheduledEventAttributes().getActivityId();
          byId.getOrDefault(id, List.of()).stream()
              .filter(each -> each.scheduledAt().equals(Protos.instant(event.getEventTime())))
              .forEach(each -> byScheduledEvent.put(event.getEventId(), each));
        } else if (event.hasActivityTaskCancelRequestedEventAttributes()) {
          long scheduled =
              event.getActivityTaskCancelRequestedEventAttributes().getScheduledEventId();
          Optional.ofNullable(byScheduledEvent.get(scheduled)).ifPresent(cancelled::add);
        }
      }
      request.setNextPageToken(page.get().getNextPageToken());
    } while (!request.getNextPageToken().isEmpty());
    return cancelled;
  }

  private static WorkflowExecution.Builder execution(Activity.Run run) {
    return WorkflowExecution.newBuilder().setWorkflowId(run.workflowId()).setRunId(run.runId());
  }

  private static ByteString token(Progress progress) {
    return ByteString.copyFrom(Base64.getDecoder().decode(requireNonNull(progress.taskToken())));
  }

  private static <T> Optional<T> ifFound(Supplier<T> call) {
    try {
      return Optional.of(call.get());
    } catch (StatusRuntimeException e) {
      if (e.getStatus().getCode() == Status.Code.NOT_FOUND) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
