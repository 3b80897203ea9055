package io.triggerd.runtime.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Arg;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgsBinderTest {
  enum State {
    JOB_STATE_DONE,
    JOB_STATE_FAILED
  }

  record Common(
      @Arg(value = "Where.", orElse = "us-central1", pattern = "[a-z0-9-]+", expects = "a region")
          String location) {}

  record Even(int value) {
    public static Even of(String text) {
      if (text.length() % 2 != 0) {
        throw new InvalidInputException("", "must have an even length");
      }
      return new Even(text.length());
    }

    public static Even ofStored(String text) {
      return new Even(text.length());
    }
  }

  record Args(
      @Arg("The job.") String jobId,
      Common common,
      @Arg(value = "How often.", orElse = "10", aliases = "poll_interval") Duration pollSleep,
      @Arg("The goal.") @Nullable Set<State> states,
      @Arg("How many.") @Nullable Integer attempts,
      @Arg(value = "Whether to.", orElse = "false") boolean verbose,
      @Arg("Names.") @Nullable Map<String, String> headers,
      @Arg("Parsed.") @Nullable Even even) {}

  private final ArgsBinder<Args> binder = new ArgsBinder<>(Args.class);
  private final ObjectNode normal = Json.object();

  private Args bind(String fields) {
    return binder.bind(Json.parseInput("", "{" + fields.replace('\'', '"') + "}"), normal).args();
  }

  @Test
  void nullsTakeTheDefaultAndOldSpellingsAreRead() {
    assertThat(
            bind(
                "'job_id':'j','location':null,'poll_interval':'1m','states':'JOB_STATE_DONE','attempts':'3','verbose':'True','even':'ab'"))
        .isEqualTo(
            new Args(
                "j",
                new Common("us-central1"),
                Duration.ofMinutes(1),
                Set.of(State.JOB_STATE_DONE),
                3,
                true,
                null,
                new Even(2)));
  }

  @Test
  void theNormalFormIsOneSpellingThatBindsToTheSame() {
    Args args =
        bind(
            "'job_id':'j','states':['JOB_STATE_FAILED','JOB_STATE_DONE','JOB_STATE_FAILED'],'poll_sleep':1.50");
    ObjectNode stored =
        new StoredArgs("test", binder).write(normal, Json.object()).args().deepCopy();
    assertThat(stored.toString().replace('"', '\''))
        .isEqualTo(
            "{'job_id':'j','location':'us-central1','poll_sleep':1.5,'states':['JOB_STATE_DONE','JOB_STATE_FAILED'],'attempts':null,'verbose':false,'headers':null,'even':null}");
    assertThat(binder.restore(stored).args()).isEqualTo(args);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'verbose':true                       | job_id: is required. The job.
      'jobid':'j'                          | jobid: is not a known field; did you mean 'job_id'?
      'job_id':7                           | job_id: must be text, in quotes, not this number
      'job_id':'j','location':'a.evil/'    | location: must be a region, not 'a.evil/'
      'job_id':'j','states':['DONE']       | states[0]: 'DONE' is not a known value; did you mean 'JOB_STATE_DONE'?
      'job_id':'j','states':[null]         | states[0]: must be text, in quotes, not this null
      'job_id':'j','attempts':1.5          | attempts: must be a whole number, not this number
      'job_id':'j','attempts':3000000000   | attempts: must be a whole number up to 2147483647, not this number
      'job_id':'j','verbose':'yes'         | verbose: must be true or false, not this string
      'job_id':'j','poll_sleep':-1         | poll_sleep: must be between 0 and 100 years
      'job_id':'j','headers':{'a':{}}      | headers.a: must be text, not this object
      'job_id':'j','even':'abc'            | even: must have an even length
      'job_id':'j','poll_sleep':1,'poll_interval':2 | poll_interval: is an older name for poll_sleep; give only one
      """)
  void aRefusalNamesTheArgAndTheFix(String fields, String message) {
    assertThatThrownBy(() -> bind(fields))
        .isInstanceOf(InvalidInputException.class)
        .hasMessage(message);
  }

  @Test
  void aValueThatStoredTriggersShareIsStillCheckedForACaller() {
    for (int trigger = 0; trigger < 3; trigger++) {
      Args stored = binder.restore(Json.object().put("job_id", "j").put("even", "abc")).args();
      assertThat(stored.even()).isEqualTo(new Even(3));
    }
    assertThatThrownBy(() -> bind("'job_id':'j','even':'abc'"))
        .hasMessage("even: must have an even length");
  }

  @Test
  void theSchemaSaysWhatTheBinderDoes() {
    JsonNode schema = binder.schema();
    assertThat(schema.path("required")).extracting(JsonNode::asText).containsExactly("job_id");
    assertThat(schema.at("/properties/location/default").asText()).isEqualTo("us-central1");
    assertThat(schema.at("/properties/poll_interval/deprecated").asBoolean()).isTrue();
    assertThat(schema.at("/properties/states/anyOf/0/items/enum")).hasSize(2);
  }
}
