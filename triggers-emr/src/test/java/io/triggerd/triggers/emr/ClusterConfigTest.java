package io.triggerd.triggers.emr;

import static io.triggerd.triggers.emr.EmrAccount.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Overrides;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterConfigTest {
  private static final EmrAccount ACCOUNT = new EmrAccount();
  private static final String SMALLEST =
      "{'image_version': '7.5.0', 'instance_type': 'm', 'steps': [{'HadoopJarStep': {'Jar': 'a.jar'}}]}";

  @AfterAll
  static void close() {
    ACCOUNT.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {}                                                            | /ReleaseLabel                                 | emr-7.5.0
      {}                                                            | /AutoTerminationPolicy/IdleTimeout            | 600
      {}                                                            | /Instances/KeepJobFlowAliveWhenNoSteps        | true
      {'max_idle': '1h'}                                            | /AutoTerminationPolicy/IdleTimeout            | 3600
      {'cluster': {'autoTerminationPolicy': {'idle_timeout': 90}}}  | /AutoTerminationPolicy/IdleTimeout            | 90
      {'set': 'auto_termination_policy=null'}                       | /AutoTerminationPolicy/IdleTimeout            | ""
      {'image_version': 'emr-5.29.0'}                               | /AutoTerminationPolicy/IdleTimeout            | ""
      {'image_version': 'emr-5.30.0'}                               | /AutoTerminationPolicy/IdleTimeout            | 600
      {'zone': 'z'}                                                 | /Instances/Placement/AvailabilityZone         | z
      {'subnet': 's', 'set': 'instances.ec2_subnet_id=t'}           | /Instances/Ec2SubnetId                        | t
      {'image_id': 'ami-1'}                                         | /CustomAmiId                                  | ami-1
      {'bootstrap_scripts': 's3://b/go.sh'}                         | /BootstrapActions/0/ScriptBootstrapAction/Path | s3://b/go.sh
      {'cluster': {'configurations': [{'properties': {'a_b.c': 1}}]}} | /Configurations/0/Properties/a_b.c          | 1
      {'cluster': {'tags': [{'key': 'team', 'value': 'data'}]}}     | /Tags/0/Value                                 | data
      {}                                                            | /ServiceRole                                  | EMR_DefaultRole_V2
      {}                                                            | /Tags/0/Key                                   | for-use-with-amazon-emr-managed-policies
      {'set': 'ServiceRole=EMR_DefaultRole'}                        | /Tags/0/Key                                   | triggerd-id
      {'cluster': {'VisibleToAllUsers': 'True'}}                    | /VisibleToAllUsers                            | true
      {'cluster': {'Instances': {'KeepJobFlowAliveWhenNoSteps': false}}} | /Instances/KeepJobFlowAliveWhenNoSteps   | true
      {'cluster': {'Steps': [{'HadoopJarStep': {'Jar': 'debug.jar'}}]}} | /Instances/KeepJobFlowAliveWhenNoSteps    | true
      {'set': 'instances.+WarmPool={\\'size_gb\\': 2}'}             | /Instances/WarmPool/size_gb                   | 2
      {'cluster': {'+log_uri': 's3://a'}}                           | /LogUri                                       | s3://a
      {'cluster': {'Configurations': [{'Properties': {'+a': 1}}]}}  | /Configurations/0/Properties/+a               | 1
      """)
  void optionsLandInTheRequest(String args, String pointer, String expected) {
    assertThat(request(args).at(pointer).asText()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {}                                                                                  | MASTER 1 m
      {'core_count': 2, 'task_count': 3, 'task_instance_type': 't'}                       | MASTER 1 m, CORE 2 m, TASK 3 t
      {'instance_type': null, 'core_count': 5, 'cluster': {'Instances': {'MasterInstanceType': 'a', 'SlaveInstanceType': 'b'}}} | MASTER 1 a, CORE 5 b
      {'cluster': {'Instances': {'InstanceCount': 4}}}                                    | MASTER 1 m, CORE 3 m
      {'core_count': 0, 'cluster': {'Instances': {'InstanceCount': 4}}}                   | MASTER 1 m
      """)
  void typesAndCountsBecomeGroups(String args, String expected) {
    assertThat(request(args).at("/Instances/InstanceGroups"))
        .map(
            g ->
                g.path("InstanceRole").asText()
                    + " "
                    + g.path("InstanceCount")
                    + " "
                    + g.path("InstanceType").asText())
        .containsExactly(expected.split(", "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {'cluster': {'instances': {'instance_cuont': 1}}}        | did you mean 'InstanceCount'?
      {'set': 'log_url=s3://a'}                                | did you mean 'LogUri'?
      {'cluster': {'warm_pool_policy': {}}}                    | write it as '+WarmPoolPolicy'
      {'set': 'Instances.+TerminationProtected=true'}          | TerminationProtected false
      {'image_version': null}                                  | image_version: or cluster.ReleaseLabel is required
      {'instance_type': null}                                  | instance_type: is required
      {'task_instance_type': 't'}                              | task_count: is required
      {'max_idle': 30}                                         | from 1m to 7d
      {'cluster': {'Instances': {'InstanceFleets': [{}]}}}     | cannot be combined
      {'set': 'Instances.TerminationProtected=true'}           | TerminationProtected false
      {'job_flow_id': 'j-SHARED'}                              | names an existing cluster
      {'steps': []}                                            | 1 to 256 steps
      {'steps': [{'name': 'empty'}]}                           | steps[0].HadoopJarStep.Jar
      {'job_flow_id': 'j-1', 'image_version': null, 'instance_type': null, 'steps': [{'HadoopJarStep': {'Jar': 'a'}, 'ActionOnFailure': 'TERMINATE_CLUSTER'}]} | must be CONTINUE
      """)
  void aBadConfigurationIsRefusedAtRegistration(String args, String message) {
    assertThatThrownBy(() -> ACCOUNT.engine.register("emr.add_steps", over(args)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void pinsThatWereStoredWithoutAServiceRoleKeepTheFormerDefault() {
    String stored =
        """
        {"connection":"aws_default","defined":true,"role":null,"role_chain":[],"region":"us-east-1"}""";
    EmrPins pins = Json.convert(Json.parseInput("", stored), EmrPins.class);

    assertThat(Emr.of(ACCOUNT.engine.host(), pins).defaultServiceRole())
        .isEqualTo("EMR_DefaultRole");
    assertThat(Json.tree(pins)).isEqualTo(Json.tree(pins.aws()));
  }

  private static JsonNode request(String args) {
    return ACCOUNT.engine.preview("emr.add_steps", over(args)).at("/0/body");
  }

  private static String over(String args) {
    return Overrides.merge(
            (ObjectNode) spec("emr.add_steps", SMALLEST).args(), spec("emr.add_steps", args).args())
        .toString();
  }
}
