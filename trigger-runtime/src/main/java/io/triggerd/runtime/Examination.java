package io.triggerd.runtime;

import io.triggerd.api.CloudException;
import io.triggerd.api.Doctor;
import io.triggerd.api.Gate;
import io.triggerd.runtime.calls.CallerStats;
import io.triggerd.runtime.calls.CloudCalls;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.serialization.InvalidInputException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One doctor's check of a connection. Its requests wait for quota like any other cloud call. */
final class Examination {
  private final Doctor doctor;
  private final Doctor.Question question;
  private final Executor blocking;
  private final CompletableFuture<List<Doctor.Finding>> findings = new CompletableFuture<>();

  Examination(Doctor doctor, Doctor.Question question, Executor blocking) {
    this.doctor = doctor;
    this.question = question;
    this.blocking = blocking;
  }

  /** Fails with a {@link Refusal} if the question is invalid. Any other failure is a finding. */
  CompletableFuture<List<Doctor.Finding>> run(Loop loop, CloudCalls calls) {
    loop.execute(
        () ->
            calls
                .<List<Doctor.Finding>>reading(new CallerStats(Caller.DEFAULT_NAMESPACE), question)
                .run(
                    gate -> CompletableFuture.supplyAsync(() -> examine(gate), blocking),
                    findings::complete,
                    this::failed));
    return findings;
  }

  private List<Doctor.Finding> examine(Gate gate) {
    try {
      return doctor.examine(question, gate);
    } catch (InvalidInputException invalid) {
      findings.completeExceptionally(new Refusal(Refusal.Reason.INVALID, invalid));
      return List.of();
    }
  }

  private void failed(CloudException problem) {
    findings.complete(
        List.of(
            new Doctor.Finding(
                "Examine the connection", false, problem.getMessage(), problem.fix())));
  }
}
