name: step_functions.execution
summary: Waits for a Step Functions execution.
airflow: airflow.providers.amazon.aws.triggers.step_function.StepFunctionsExecutionCompleteTrigger
job: execution
auth:
  aws:
    service: stepfunctions
    endpoint_prefix: states
    host_exceptions:
      states-fips.us-gov-west-1.amazonaws.com: states
      states.us-gov-*.api.aws: states-fips
    target_prefix: AWSStepFunctions
    json_version: "1.0"
args:
  execution_arn:
    description: The execution's ARN.
    pattern: 'arn:[\w-]+:states:[\w-]+:\d{12}:execution:[^:]+:.+'
    expects: the ARN of a standard workflow's execution
id: ${args.execution_arn}
parent: >-
  ${args.execution_arn.split(':execution:')[0]}:stateMachine:${args.execution_arn.split(':')[6].split('/')[0]}
read:
  action: DescribeExecution
  body: {executionArn: "${id}"}
list:
  action: ListExecutions
  body: {stateMachineArn: "${parent}", statusFilter: RUNNING, maxResults: 1000, nextToken: "${page_token}"}
  items: ${reply.executions}
  id: ${item.executionArn}
  next: ${reply.?nextToken}
state: ${item.status}
states:
  wait: [RUNNING, PENDING_REDRIVE]
  success: [SUCCEEDED]
  failure: [FAILED, TIMED_OUT, ABORTED]
message: "${[?item.?error, ?item.?cause].join(': ')}"
payload:
  success: {status: success, execution_arn: "${id}"}
  failure: &error {status: error, message: "${message}", execution_arn: "${id}"}
  error: *error
poll_interval: 60
quota:
  per_minute: 600
  burst: 250
  list: {per_minute: 120, burst: 100}
  change: {per_minute: 1500, burst: 500}
stop:
  action: StopExecution
  body: {executionArn: "${id}", cause: Stopped by triggerd}
