name: cloud_run.job
summary: Waits for an execution of a Cloud Run job.
airflow: airflow.providers.google.cloud.triggers.cloud_run.CloudRunJobFinishedTrigger
job: Cloud Run operation
auth:
  google:
    host: "${args.use_regional_endpoint ? region + '-' : ''}run.googleapis.com"
    region: ${args.location}
args:
  operation_name:
    description: The operation that running the job gave.
    pattern: projects/[^/]+/locations/[^/]+/operations/[^/]+
    expects: a name such as projects/acme/locations/us-east1/operations/ID
  job_name: {description: "The job's name, for the payload.", optional: true}
  location: {description: The region., pattern: "[a-z][a-z0-9-]*", expects: a region such as us-east1}
  use_regional_endpoint: {description: Whether to call the region's own host., type: boolean, default: false}
  polling_period_seconds: {description: The longest time between two polls., type: duration, default: 10}
  transport: {description: Ignored., optional: true}
  timeout: {unsupported: give the trigger a timeout instead}
poll_interval: ${args.polling_period_seconds}
quota: {per_minute: 3000, change: {per_minute: 180}}
id: ${args.operation_name}
read:
  request: GET /v2/${+id}
  role: roles/run.viewer
list:
  <<: &operations
    request: GET /v2/projects/${project}/locations/${region}/operations
    role: roles/run.viewer
    items: ${reply.?operations}
    id: ${item.name}
    next: ${reply.?nextPageToken}
  query:
    filter: done:false
    pageSize: 100
    pageToken: ${page_token}
    fields: operations(name,done,error,response),nextPageToken
# An operation can end without an error although its tasks did not succeed.
state: >-
  ${!item.?done.orValue(false) ? 'RUNNING'
  : has(item.error) ? 'FAILED'
  : item.response.?succeededCount.orValue(0) == item.response.taskCount ? 'SUCCEEDED'
  : item.response.?cancelledCount.orValue(0) > 0 ? 'CANCELLED' : 'FAILED'}
states:
  wait: [RUNNING]
  success: [SUCCEEDED]
  failure: [FAILED, CANCELLED]
message: >-
  ${has(item.error) ? item.error.message
  : string(item.response.?succeededCount.orValue(0)) + ' of ' + string(item.response.taskCount) + ' tasks succeeded'}
payload:
  success: {status: Success, job_name: "${args.job_name}"}
  # Airflow's operator takes any status but Fail and Timeout for success. Code 2 is UNKNOWN.
  error: &fail {status: Fail, operation_error_code: 2, operation_error_message: "${message}", job_name: "${args.job_name}"}
  failure:
    <<: *fail
    operation_error_code: ${item.?error.?code.orValue(2)}
    operation_error_message: ${item.?error.?message.orValue(message)}
stop:
  request: POST /v2/${+item.metadata.name}:cancel
  body: {}
  role: roles/run.developer
operator:
  name: cloud_run.execute_job
  summary: Runs a Cloud Run job and waits for it.
  args:
    job_name: The job to run.
    container: {description: "The container to override, if the job names its containers.", optional: true}
    container_args: {description: Replaces the container's arguments., type: list, optional: true}
    env: {description: Variables to add to the container's environment., type: object, default: {}}
    task_count: {description: Replaces the job's number of tasks., type: integer, optional: true}
    task_timeout: {description: Replaces the time that one attempt of a task may take., type: duration, optional: true}
launch:
  request: POST /v2/projects/${project}/locations/${region}/jobs/${args.job_name}:run
  role: roles/run.developer
  body:
    overrides:
      taskCount: ${args.task_count}
      timeout: "${args.task_timeout == null ? null : dyn(string(args.task_timeout) + 's')}"
      containerOverrides:
        - name: ${args.container}
          args: ${args.container_args}
          clearArgs: "${args.container_args == [] ? dyn(true) : null}"
          # The API takes no request id and no label, so the marker goes in the environment.
          env: >-
            ${args.env.filter(name, name != 'TRIGGERD_ID').map(name, {'name': name, 'value': string(args.env[name])})
            + [{'name': 'TRIGGERD_ID', 'value': string(marker)}]}
  id: ${reply.name}
  find:
    <<: *operations
    query: {pageSize: 100, pageToken: "${page_token}"}
    where: >-
      ${item.metadata.template.containers.exists(container,
      {'name': 'TRIGGERD_ID', 'value': marker} in container.?env.orValue([]))}
