name: databricks.run
summary: Waits for a run of a Databricks job, or of one of its tasks.
airflow: airflow.providers.databricks.triggers.databricks.DatabricksExecutionTrigger
job: Databricks run
auth:
  http:
    connection_arg: databricks_conn_id
    connection: databricks_default
    conn_type: databricks
    # The last two are for Databricks SQL, which may share the connection.
    extras: [token, host, service_principal_oauth, http_path, session_configuration]
    # Airflow keeps only the name of an address such as https://HOST/?o=123.
    host: ${extra.?host.orValue(host).replace('https://', '').replace('http://', '').split('/')[0].split('?')[0]}
    login: >-
      ${login == '' || !(extra.?token.orValue('') in [null, dyn('')]) ? 'bearer'
      : !(extra.?service_principal_oauth.orValue('') in [null, dyn(''), dyn(false)]) ? 'oauth'
      : login == 'federated_k8s' ? 'federated_k8s' : 'basic'}
    token_path: /oidc/v1/token
    scope: all-apis
args:
  run_id: {description: The run's id., type: integer}
  polling_period_seconds: {description: The longest time between two polls., type: duration, default: 30}
  repair_run: {unsupported: only Airflow's operator can repair a failed run and wait again}
  run_page_url: &ignored {description: Ignored., type: any, optional: true}
  retry_limit: *ignored
  retry_delay: *ignored
  retry_args: *ignored
  caller: *ignored
poll_interval: ${args.polling_period_seconds}
quota: {per_minute: 1200, change: {per_minute: 600}}
id: ${args.run_id}
read:
  request: GET /api/2.2/jobs/runs/get
  query: {run_id: "${id}"}
list:
  request: GET /api/2.2/jobs/runs/list
  # A limit of 0 asks for the largest page.
  query: {active_only: true, limit: 0, page_token: "${page_token}"}
  items: ${reply.?runs}
  id: ${item.run_id}
  next: ${reply.?next_page_token}
# A run that has ended with any other result is a failure, even if that result is new.
state: >-
  ${item.state.life_cycle_state == 'TERMINATED' && item.state.?result_state.orValue('') == 'SUCCESS'
  ? 'SUCCESS' : item.state.life_cycle_state}
states:
  wait: [QUEUED, PENDING, BLOCKED, RUNNING, WAITING_FOR_RETRY, TERMINATING]
  success: [SUCCESS]
  failure: [TERMINATED, SKIPPED, INTERNAL_ERROR]
details:
  ids: >-
    ${item.?tasks.orValue([]).filter(task, item.state.?result_state.orValue('') == 'FAILED'
    && task.?state.?result_state.orValue('') == 'FAILED').map(task, task.run_id)}
  request: GET /api/2.2/jobs/runs/get-output
  query: {run_id: "${id}"}
message: >-
  ${([item.state.?result_state.orValue(''), item.state.?state_message.orValue('')]
  + details.map(task, details[task].?error.orValue(''))).filter(part, part != '' && part != state).join(': ')}
payload:
  success: &end
    run_id: ${int(id)}
    run_page_url: ${item.?run_page_url}
    run_state: >-
      ${to_json({'life_cycle_state': item.state.life_cycle_state,
      'result_state': item.state.?result_state.orValue(''), 'state_message': item.state.?state_message.orValue('')})}
    repair_run: false
    errors: >-
      ${item.?tasks.orValue([]).filter(task, string(task.?run_id.orValue('')) in details).map(task,
      {'task_key': task.task_key, 'run_id': task.run_id,
      'error': details[string(task.run_id)].?error.or(item.state.?state_message).orValue('')})}
  failure: *end
stop:
  request: POST /api/2.2/jobs/runs/cancel
  body: {run_id: "${int(id)}"}
operator:
  name: databricks.start_run
  summary: Runs a Databricks job, or submits a one-time run, and waits for it.
  args:
    job_id: {description: "The job to run. If it is absent here and in json, json describes a one-time run.", type: integer, optional: true}
    json: {description: The body of jobs/run-now or jobs/runs/submit. Its idempotency_token is replaced., type: object, default: {}}
launch:
  request: "POST /api/2.2/jobs/${+args.job_id != null || has(args.json.job_id) ? 'run-now' : 'runs/submit'}"
  body:
    ...: ${args.json}
    job_id: ${args.job_id}
    idempotency_token: ${request_id}
  id: ${reply.run_id}
  repeatable: true
