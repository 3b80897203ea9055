name: ecs.task
summary: Waits for an ECS task to stop.
airflow: airflow.providers.amazon.aws.triggers.ecs.TaskDoneTrigger
job: ECS task
auth:
  aws: {service: ecs, target_prefix: AmazonEC2ContainerServiceV20141113, region: "${args.region}"}
args:
  cluster: The cluster's name or ARN.
  # ECS refuses a whole batch for one malformed id, so the pattern is strict.
  task_arn:
    description: The task's ARN or id.
    pattern: '(arn:[\w:-]+:task/([\w-]+/)?)?([0-9a-f]{32}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})'
    expects: a task's ARN or id
  region: {description: Airflow's name for region_name., optional: true}
  log_group: {unsupported: triggerd does not relay a container's log}
  log_stream: {description: "Accepted from Airflow, which uses it only with log_group.", optional: true}
id: ${args.task_arn.substring(args.task_arn.lastIndexOf('/') + 1)}
list:
  action: DescribeTasks
  body: {cluster: "${args.cluster}", tasks: "${ids}"}
  batch_size: 100
  items: ${reply.tasks}
  id: ${item.taskArn.substring(item.taskArn.lastIndexOf('/') + 1)}
# ECS calls every end STOPPED. FAILED stands for one with a bad stop code, reason or exit code.
state: >-
  ${!(item.lastStatus in ['STOPPED', 'DELETED']) ||
  (item.?stopCode.orValue('EssentialContainerExited') == 'EssentialContainerExited'
  && !item.?stoppedReason.orValue('').startsWith('Host EC2')
  && size(item.containers) > 0
  && item.containers.all(it, it.?exitCode.orValue(1) == 0
  && !it.?reason.orValue('').lowerAscii().contains('error')))
  ? item.lastStatus : 'FAILED'}
states:
  wait: [PROVISIONING, PENDING, ACTIVATING, RUNNING, DEACTIVATING, STOPPING, DEPROVISIONING]
  success: [STOPPED, DELETED]
  failure: [FAILED]
message: >-
  ${([?item.?stoppedReason] + item.containers.map(it, it.name
  + it.?exitCode.optMap(code, ' exited with ' + string(code)).orValue(' has no exit code')
  + it.?reason.optMap(reason, ' (' + reason + ')').orValue(''))).join('; ')}
# Airflow's operator reads the task again after this payload, and applies its skip_on_exit_code.
payload:
  success: &stopped {status: success, task_arn: "${args.task_arn}", cluster: "${args.cluster}"}
  failure: *stopped
poll_interval: 6
quota:
  per_minute: 1200
  burst: 100
  change: {per_minute: 2400, burst: 100}
stop:
  action: StopTask
  body: {cluster: "${args.cluster}", task: "${id}", reason: Stopped by triggerd}
