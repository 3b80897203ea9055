- name: emr_serverless.job
  summary: Waits for a job run on EMR Serverless.
  airflow: airflow.providers.amazon.aws.triggers.emr.EmrServerlessStartJobTrigger
  job: EMR Serverless job run
  auth: &auth
    aws: {service: emr-serverless}
  args:
    application_id: &application_id The application's id.
    job_id: The job run's id.
    cancel_on_kill:
      description: Whether a cancel stops the job run unless it says otherwise.
      type: boolean
      default: false
  id: ${args.job_id}
  read:
    action: GetJobRun
    request: GET /applications/${args.application_id}/jobruns/${id}
    item: ${reply.jobRun}
  list:
    action: ListJobRuns
    request: GET /applications/${args.application_id}/jobruns
    query:
      nextToken: ${page_token}
      maxResults: 50
      states: &active [SUBMITTED, PENDING, QUEUED, SCHEDULED, RUNNING, CANCELLING]
    items: ${reply.jobRuns}
    id: ${item.id}
    next: ${reply.?nextToken}
  state: ${item.state}
  states:
    wait: *active
    success: [SUCCESS]
    failure: [FAILED, CANCELLED]
  message: ${item.stateDetails}
  payload:
    success:
      status: success
      job_details: {application_id: "${args.application_id}", job_id: "${id}"}
    failure: &failure {status: failure, message: "${message}"}
    error: *failure
  poll_interval: 30
  stop_on_cancel: ${args.cancel_on_kill}
  quota: &quota
    per_minute: 600
    burst: 50
    list: {per_minute: 60, burst: 25}
    change: {per_minute: 60, burst: 25}
  stop:
    action: CancelJobRun
    request: DELETE /applications/${args.application_id}/jobruns/${id}
  operator:
    name: emr_serverless.start_job
    summary: Starts a job run on EMR Serverless and waits for it.
    args:
      execution_role_arn: The role that the job runs as.
      job_driver: {description: "StartJobRun's jobDriver, with sparkSubmit or hive.", type: object}
      configuration_overrides:
        description: StartJobRun's configurationOverrides.
        type: object
        optional: true
      name: {description: The job run's name., optional: true}
      options: {description: "More fields of StartJobRun, in AWS's spelling.", type: object, optional: true}
  launch:
    action: StartJobRun
    request: POST /applications/${args.application_id}/jobruns
    body:
      name: ${args.name}
      configurationOverrides: ${args.configuration_overrides}
      ...: ${args.options}
      executionRoleArn: ${args.execution_role_arn}
      jobDriver: ${args.job_driver}
      clientToken: ${request_id}
    id: ${reply.jobRunId}
    repeatable: true

- name: emr_serverless.jobs_ended
  summary: Waits until an EMR Serverless application has no unfinished job run.
  airflow: airflow.providers.amazon.aws.triggers.emr.EmrServerlessCancelJobsTrigger
  <<: &application
    job: EMR Serverless application
    auth: *auth
    args: {application_id: *application_id}
    id: ${args.application_id}
    payload:
      success: {status: success, application_id: "${id}"}
      failure: &error {status: error, message: "${message}", application_id: "${id}"}
      error: *error
    poll_interval: 30
    quota: *quota
  read:
    action: ListJobRuns
    request: GET /applications/${id}/jobruns
    query: {states: *active}
  state: "${size(item.jobRuns) == 0 ? 'IDLE' : 'BUSY'}"
  states: {wait: [BUSY], success: [IDLE]}
  quota: {name: emr_serverless.lists, per_minute: 60, burst: 25}

- name: emr_serverless.application_created
  summary: Waits until an EMR Serverless application has been created.
  airflow: airflow.providers.amazon.aws.triggers.emr.EmrServerlessCreateApplicationTrigger
  <<: &application_state
    <<: *application
    read:
      action: GetApplication
      request: GET /applications/${id}
      item: ${reply.application}
    list:
      action: ListApplications
      request: GET /applications
      query: {nextToken: "${page_token}", maxResults: 50}
      items: ${reply.applications}
      id: ${item.id}
      next: ${reply.?nextToken}
    state: ${item.state}
    message: ${item.stateDetails}
  states:
    wait: [CREATING]
    success: [CREATED, STARTING, STARTED, STOPPING, STOPPED]
    failure: [TERMINATED]

- name: emr_serverless.application_started
  summary: Waits until an EMR Serverless application has started.
  airflow: airflow.providers.amazon.aws.triggers.emr.EmrServerlessStartApplicationTrigger
  <<: *application_state
  states:
    wait: [CREATING, CREATED, STARTING, STOPPING]
    success: [STARTED]
    failure: [STOPPED, TERMINATED]

- name: emr_serverless.application_stopped
  summary: Waits until an EMR Serverless application has stopped.
  airflow: airflow.providers.amazon.aws.triggers.emr.EmrServerlessStopApplicationTrigger
  <<: *application_state
  states:
    wait: [CREATING, CREATED, STARTING, STARTED, STOPPING]
    success: [STOPPED]
    failure: [TERMINATED]

- name: emr_serverless.application_deleted
  summary: Waits until an EMR Serverless application has been deleted.
  airflow: airflow.providers.amazon.aws.triggers.emr.EmrServerlessDeleteApplicationTrigger
  <<: *application_state
  states:
    wait: [CREATING, CREATED, STARTING, STARTED, STOPPING, STOPPED]
    success: [TERMINATED]
