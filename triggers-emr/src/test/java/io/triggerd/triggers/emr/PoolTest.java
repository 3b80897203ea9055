package io.triggerd.triggers.emr;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.Http;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Fault;
import io.triggerd.simulator.aws.AwsCloud;
import io.triggerd.simulator.emr.Emr;
import io.triggerd.simulator.emr.EmrCluster;
import io.triggerd.support.pool.PoolContract;
import io.triggerd.testkit.TestEngine;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PoolTest extends PoolContract {
  private static final String TWO_STEPS =
      "'steps': [{'HadoopJarStep': {'Jar': 'a'}}, {'HadoopJarStep': {'Jar': 'b', '+Retries': 3}}]";

  private final AwsCloud aws = AwsCloud.on(simulator);
  private final Emr emr = simulator.mount(new Emr(aws));

  PoolTest() {
    super(new Service("emr.add_steps", "emr.RunJobFlow", "emr.AddJobFlowSteps"));
  }

  @Test
  void aNewClusterHasThePoolsNameAndTagAndAnIdleLimit() {
    register(1, job("etl"));

    JsonNode request = sent("RunJobFlow", 0);
    assertThat(request.path("Tags"))
        .contains(Json.object().put("Key", "triggerd-pool").set("Value", request.path("Name")));
    assertThat(request.at("/AutoTerminationPolicy/IdleTimeout").asInt()).isEqualTo(600);
    assertThat(request.at("/Instances/KeepJobFlowAliveWhenNoSteps").asBoolean()).isTrue();
  }

  @Test
  void stepsRunOneAfterAnotherAndOnceThoughEachReplyIsLost() {
    simulator.faults().inject("emr.AddJobFlowSteps", Fault.dropReply()).always();

    TriggerEvent event = engine.awaitEvent(engine.register(job("etl", TWO_STEPS)));

    assertThat(event.outcome()).isEqualTo(Outcome.SUCCESS);
    assertCloud(1, 1, 2);
    EmrCluster cluster = emr.created().get(0);
    assertThat(event.payload().path("value")).isEqualTo(Json.tree(cluster.stepIds()));
    assertThat(event.payload().path("job_flow_id").asText()).isEqualTo(cluster.id());
    assertThat(sent("AddJobFlowSteps", 0).findValuesAsText("ActionOnFailure"))
        .containsExactly("CONTINUE");
    assertThat(sent("AddJobFlowSteps", 1).at("/Steps/0/HadoopJarStep").toString())
        .isEqualTo("{\"Jar\":\"b\",\"Retries\":3}");
  }

  @Test
  void noStepFollowsAFailedOne() {
    emr.onStep(step -> step.set("FAILED"));

    assertThat(engine.awaitEvent(engine.register(job("etl", TWO_STEPS))).outcome())
        .isEqualTo(Outcome.FAILURE);
    assertCloud(1, 1, 1);
  }

  @Test
  void aJobWhoseClusterEndsBetweenTwoStepsIsNotMoved() {
    before("emr.DescribeStep", this::endClusters);

    TriggerEvent event = engine.awaitEvent(engine.register(job("etl", TWO_STEPS)));

    assertThat(event.outcome()).isEqualTo(Outcome.FAILURE);
    assertThat(event.message()).startsWith("Part of the job has run");
    assertCloud(1, 0, 1);
  }

  @Test
  void aNamesakeWithoutTheTagIsNotJoined() {
    String name =
        engine.preview("emr.add_steps", job("etl").args().toString()).at("/0/body/Name").asText();
    TriggerSpec namesake =
        EmrAccount.spec(
            "emr.create_cluster",
            "{'image_version': '7.5.0', 'instance_type': 'm', 'cluster': {'Name': '%s'}}"
                .formatted(name));
    assertSucceed(register(1, namesake));

    assertSucceed(register(1, job("etl")));

    assertThat(emr.created()).map(cluster -> cluster.stepIds().size()).containsExactly(0, 1);
  }

  @Test
  void argsThatDoNotSuitASharedClusterAreRefused() {
    String step = "{'HadoopJarStep': {'Jar': 'a'}, 'ActionOnFailure': 'CANCEL_AND_WAIT'}";
    Stream.of(
            List.of("'job_flow_id': 'j-1'", "job_flow_id: cannot be given together with pool"),
            List.of("'cluster': {'Name': 'mine'}", "cluster.Name: cannot"),
            List.of("'cluster': {'Steps': [" + step + "]}", "cluster.Steps: cannot"),
            List.of(
                "'steps': [" + step + "]", "steps[0].ActionOnFailure: must be CONTINUE or left"),
            List.of("'set': ['AutoTerminationPolicy=null']", "only the idle limit ends"),
            List.of("'cluster': {'AutoTerminationPolicy': {}}", "only the idle limit ends"),
            List.of("'image_version': '5.29.0'", "use release 5.30"),
            List.of("'image_version': null", "image_version: or cluster.ReleaseLabel is required"),
            List.of("'set': ['Instances.TerminationProtected=true']", "TerminationProtected false"))
        .forEach(row -> assertRefused(job("etl", row.get(0)), row.get(1)));
  }

  @Override
  protected TestEngine.Builder setup() {
    return TestEngine.builder()
        .plugin(new EmrPlugin())
        .connection("aws_default", aws.connection())
        .connection("other", aws.connection());
  }

  @Override
  protected String args() {
    return "'image_version': '7.5.0', 'instance_type': 'm', 'steps': [{'HadoopJarStep': {'Jar': 'a'}}]";
  }

  @Override
  protected List<String> twoSpellings() {
    return List.of(
        "'cluster': {'LogUri': 's3://logs', 'StepConcurrencyLevel': 4}",
        "'cluster': {'step_concurrency_level': 4}, 'set': ['log_uri=s3://logs']");
  }

  @Override
  protected String otherIdentity() {
    return "'aws_conn_id': 'other'";
  }

  @Override
  protected boolean listsClusters(Http.Request request) {
    return request.headers().containsValue("ElasticMapReduce.ListClusters");
  }

  @Override
  protected int created() {
    return emr.created().size();
  }

  @Override
  protected int live() {
    return (int) emr.created().stream().filter(c -> !c.state().startsWith("TERMINAT")).count();
  }

  @Override
  protected int runs() {
    return (int)
        emr.created().stream().flatMap(c -> c.stepIds().stream().filter(c::hasStarted)).count();
  }

  @Override
  protected void failNextStarts(int count) {
    AtomicInteger left = new AtomicInteger(count);
    emr.onCreate(
        cluster -> {
          if (left.getAndDecrement() > 0) {
            cluster.because("BOOTSTRAP_FAILURE", REASON).then(startTime, "TERMINATED_WITH_ERRORS");
          } else {
            cluster.then(startTime, "WAITING");
          }
        });
  }

  @Override
  protected void holdJobsIn(String state) {
    emr.onStep(step -> step.set(state));
  }

  @Override
  protected void letJobsSucceed() {
    emr.onStep(step -> step.set("COMPLETED"));
    emr.created().stream()
        .flatMap(cluster -> cluster.stepIds().stream().map(cluster::step))
        .filter(step -> step.state().equals("RUNNING"))
        .forEach(step -> step.set("COMPLETED"));
  }

  @Override
  protected void endClusters() {
    emr.created().forEach(EmrCluster::terminate);
  }

  @Override
  protected boolean submitsAtMostOnce() {
    return true;
  }

  private JsonNode sent(String call, int index) {
    return simulator.calls().log("emr." + call).get(index).request().json();
  }
}
