package io.triggerd.runtime.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.Verdict;
import io.triggerd.serialization.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The state machine as a table. Each row gives a trigger its inputs, and checks the last one. */
class LifecycleTest {

  @ParameterizedTest(name = "{0}: {1} -> {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # Trigger | Inputs so far, and the one under test            | Phase     | Effects of the last input
          wait      | start                                            | Waiting   | Subscribe
          wait      | start RUNNING                                    | Waiting   | Save
          wait      | start RUNNING RUNNING                            | Waiting   |
          wait      | start DONE                                       | Ended     | Emit:success
          wait      | start FAILED                                     | Ended     | Emit:failure
          wait      | start GARBLED                                    | Waiting   | Save
          wait      | start read-503 +1h read-503                      | Waiting   |
          wait      | start read-403 +59s read-403                     | Waiting   |
          wait      | start read-403 +60s read-403                     | Ended     | Emit:error
          wait      | start read-403 +60s neighbour-403                | Waiting   | Subscribe
          wait      | start RUNNING read-403 +29m read-403             | Waiting   |
          wait      | start RUNNING read-403 +30m read-403             | Ended     | Emit:error
          wait      | start NEEDS_LOG                                  | Waiting   | ReadFollowUp
          wait      | start NEEDS_LOG DONE                             | Waiting   |
          wait      | start NEEDS_LOG log                              | Ended     | Emit:success
          wait      | start THROWS                                     | Ended     | Emit:error
          wait      | start DONE cancel-stop                           | Ended     |
          sleep     | start                                            | Sleeping  | WakeAt Save
          sleep     | start +1h wake                                   | Ended     | Emit:success
          sleep     | start cancel                                     | Ended     | Emit:cancelled

          wait      | start cancel                                     | FinalRead | WakeAfter Subscribe Save
          wait      | start cancel RUNNING                             | Ended     | Emit:cancelled
          wait      | start cancel FAILED                              | Ended     | Emit:failure
          wait      | start cancel wake                                | Ended     | Emit:cancelled
          wait      | start cancel cancel                              | FinalRead |
          wait      | start cancel cancel-stop                         | Stopping  | SetTimeLimit Subscribe Save
          wait      | start force                                      | Ended     | Emit:cancelled
          timed     | start                                            | Waiting   | SetDeadline Subscribe
          timed     | start +1h deadline                               | FinalRead | WakeAfter Subscribe Save
          timed     | +1h start RUNNING                                | Ended     | Emit:timeout

          wait      | start cancel-stop RUNNING                        | Stopping  | Call:ANY Save
          wait      | start cancel-stop RUNNING ready                  | Stopping  | SaveThenSend
          wait      | start cancel-stop RUNNING ready ok               | Stopping  | Subscribe WakeAt Save
          wait      | start cancel-stop RUNNING ready ok RUNNING       | Stopping  |
          wait      | start cancel-stop RUNNING ready ok FAILED        | Ended     | Emit:cancelled
          wait      | start cancel-stop RUNNING ready ok DONE          | Ended     | Emit:success
          wait      | start cancel-stop RUNNING ready ok limit         | Stopping  |
          wait      | start cancel-stop RUNNING ready ok wake          | Ended     | Emit:cancelled
          wait      | start cancel-stop RUNNING ready lost RUNNING     | Stopping  | Call:ANY
          wait      | start cancel-stop RUNNING ready lost limit       | Ended     | Emit:cancelled
          wait      | start cancel-stop RUNNING ready lost cancel      | FinalRead | WakeAfter Subscribe Save
          wait      | start cancel-stop RUNNING ready lost force       | Ended     | Emit:cancelled
          wait      | start cancel-stop FAILED                         | Ended     | Emit:failure

          once      | start                                            | Acting    | Call:AT_MOST_ONE
          once      | start ready                                      | Acting    | SaveThenSend
          once      | start ready ok                                   | Waiting   | Subscribe Save
          once      | start ready full                                 | Acting    | WakeForRetry Save
          once      | start ready full wake                            | Acting    | Call:AT_MOST_ONE
          once      | start ready lost wake                            | Acting    | Call:NONE Save
          once      | start ready restart                              | Acting    | Call:NONE Save
          once      | start ready lost wake ok                         | Waiting   | Subscribe Save
          once      | start ready cancel-stop                          | Acting    | SetTimeLimit Save
          once      | start ready cancel-stop ok                       | Stopping  | SetTimeLimit Subscribe Save
          once      | start ready ok restart                           | Waiting   | Subscribe
          patient   | start ready lost wake unseen +19m wake unseen    | Acting    | WakeForRetry
          patient   | start ready lost wake unseen +20m wake unseen    | Ended     | Emit:error
          patient   | start ready +29m restart unseen                  | Acting    | WakeForRetry Save
          patient   | start ready +29m restart unseen +1m wake unseen  | Ended     | Emit:error
          patient   | start ready +15m restart +15m restart unseen     | Ended     | Emit:error
          patient   | start ready +9h restart ok                       | Ended     | Emit:success
          relaunch  | start ready ok DONE                              | Acting    | Call:AT_MOST_ONE Save
          relaunch  | start ready ok cancel DONE                       | Ended     | Emit:cancelled
          bad-loop  | start ready ok DONE                              | Ended     | Emit:error
          repeat    | start ready lost wake                            | Acting    | Call:ANY
          repeat    | start ready lost wake ready full cancel-stop     | Acting    | SetTimeLimit Save
          """)
  void anInputLeadsToItsPhaseAndEffects(String kind, String inputs, String phase, String effects) {
    ScriptedTrigger trigger = new ScriptedTrigger(kind).given(inputs);
    assertThat(trigger.phase()).isEqualTo(phase);
    List<String> performed = trigger.lastEffects();
    // Timers that the event makes pointless are left out of the table.
    assertThat(
            phase.equals("Ended")
                ? performed.stream().filter(e -> e.startsWith("Emit")).toList()
                : performed)
        .isEqualTo(effects == null ? List.of() : List.of(effects.split(" ")));
  }

  @ParameterizedTest(name = "{0}: {1} -> {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # Trigger | Inputs                                                    | Clean-up
          once      | start ready ok DONE                                       | runs
          once      | start ready ok FAILED                                     | runs
          once      | start ready refused                                       | runs
          once      | start cancel-stop                                         | runs
          once      | start ready ok cancel-stop RUNNING ready ok FAILED        | runs
          once      | start ready ok cancel-stop RUNNING ready lost limit       | runs
          once      | start ready ok cancel DONE                                | runs
          once      | start ready ok ENDED_AND_THROWS                           | runs
          once      | start ready lost wake unseen +60s wake unseen             | runs
          once      | start ready ok THROWS                                     | left undone
          once      | start ready ok read-403 +60s read-403                     | left undone
          once      | start ready lost wake denied +60s wake denied             | left undone
          repeat    | start ready lost wake ready refused                       | left undone
          once      | start ready ok cancel RUNNING                             | left undone
          once      | start ready ok force                                      | left undone
          once      | start ready ok DONE limit                                 | left undone
          once      | start ready ok DONE force                                 | left undone
          once      | start ready ok DONE cancel                                | runs
          once      | start cancel-stop cancel                                  | left undone
          """)
  void theCleanUpRunsOrTheEventSaysThatItDidNot(String kind, String inputs, String cleanup) {
    ScriptedTrigger trigger = new ScriptedTrigger(kind).given(inputs);
    if (cleanup.equals("runs")) {
      assertThat(trigger.state().step()).isEqualTo("delete");
      assertThat(trigger.phase()).isEqualTo("Acting");
    } else {
      assertThat(trigger.event().message()).endsWith("Left undone: delete the cluster");
    }
  }

  @Test
  void aPollThatFindsNothingNewKeepsTheVerySameState() {
    ScriptedTrigger trigger = new ScriptedTrigger("wait").given("start RUNNING");
    State before = trigger.state();
    assertThat(trigger.given("+10s RUNNING").state()).isSameAs(before);
  }

  @Test
  void aCleanUpStepThatThrowsKeepsTheVerdict() {
    Verdict event = new ScriptedTrigger("broken-cleanup").given("start ready ok DONE").event();
    assertThat(event.outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(event.message()).contains("The clean-up did not finish", "a bug");
  }
}
