name: dbt_cloud.run
summary: Waits for a run of a dbt Cloud job.
airflow: airflow.providers.dbt.cloud.triggers.dbt.DbtCloudRunJobTrigger
job: dbt Cloud run
auth:
  http:
    connection_arg: conn_id
    connection: dbt_cloud_default
    conn_type: dbt_cloud
    default_host: cloud.getdbt.com
    login: bearer
args:
  run_id: {description: The run's id., type: integer}
  account_id: {description: "The account. If absent: the connection's login.", type: integer, optional: true}
  end_time: {description: When to give up., type: time, optional: true}
  execution_deadline: {description: "The same, but the payload's status is timeout, on which Airflow's operator cancels the run.", type: time, optional: true}
  hook_params: {description: Ignored., type: object, optional: true}
poll_interval: 60
deadline: >-
  ${args.execution_deadline != null && (args.end_time == null || timestamp(args.execution_deadline) <= timestamp(args.end_time))
  ? args.execution_deadline : args.end_time}
quota: {per_minute: 5000}
id: ${args.run_id}
parent: "${args.account_id != null ? string(args.account_id) : login}"
read:
  request: GET /api/v2/accounts/${parent}/runs/${id}/
  item: ${reply.data}
list:
  request: GET /api/v2/accounts/${parent}/runs/
  query: {order_by: -id, limit: 100, offset: "${page_token}"}
  items: ${reply.data}
  id: ${item.id}
  next: "${size(reply.data) < 100 ? null : dyn(100 + (page_token == null ? 0 : int(page_token)))}"
state: >-
  ${{1: 'QUEUED', 2: 'STARTING', 3: 'RUNNING', 10: 'SUCCESS', 20: 'ERROR', 30: 'CANCELLED'}[?item.status]
  .orValue(string(item.status))}
states:
  wait: [QUEUED, STARTING, RUNNING]
  success: [SUCCESS]
  failure: [ERROR, CANCELLED]
message: ${item.status_message}
payload:
  success: {status: success, message: "Job run ${id} has completed successfully.", run_id: "${int(id)}"}
  failure:
    status: ${state.lowerAscii()}
    message: "Job run ${id} has ${state == 'ERROR' ? 'failed' : 'been cancelled'}."
    run_id: ${int(id)}
  error: {status: error, message: "${message}", run_id: "${int(id)}"}
  deadline:
    status: "${deadline == args.execution_deadline ? 'timeout' : 'error'}"
    message: >-
      Job run ${id} has ${deadline == args.execution_deadline
      ? 'timed out' : 'not reached a terminal status within the configured timeout'}.
    run_id: ${int(id)}
stop:
  request: POST /api/v2/accounts/${parent}/runs/${id}/cancel/
