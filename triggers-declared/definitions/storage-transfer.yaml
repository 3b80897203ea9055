name: storage_transfer.job
summary: Waits until an operation of a Storage Transfer job has an expected status.
airflow: airflow.providers.google.cloud.triggers.cloud_storage_transfer_service.CloudStorageTransferServiceCheckJobStatusTrigger
job: transfer job
auth:
  google: {host: storagetransfer.googleapis.com}
args:
  job_name: {description: The job's name., pattern: "transferJobs/.+", expects: a name such as transferJobs/123}
  expected_statuses:
    description: The statuses that mean success. If absent, SUCCESS.
    type: list
    optional: true
    pattern: QUEUED|IN_PROGRESS|SUSPENDING|PAUSED|SUCCESS|FAILED|ABORTED
    expects: QUEUED, IN_PROGRESS, SUSPENDING, PAUSED, SUCCESS, FAILED or ABORTED
  poke_interval: {description: The longest time between two polls., type: duration, default: 10}
poll_interval: ${args.poke_interval}
quota: {per_minute: 600}
id: ${args.job_name}
# The item is the job's operations, the newest first.
read:
  request: GET /v1/transferOperations
  role: roles/storagetransfer.viewer
  query:
    filter: "${to_json({'projectId': project, 'jobNames': [id]})}"
    pageSize: 256
  item: ${reply.?operations.orValue([])}
state: >-
  ${item.exists(run, run.metadata.?status.orValue('') in
  (args.expected_statuses in [null, dyn([])] ? dyn(['SUCCESS']) : args.expected_statuses)) ? 'AS_EXPECTED'
  : (item.filter(run, run.metadata.?status.orValue('') in ['FAILED', 'ABORTED']) + item)
  .map(run, run.metadata.?status.orValue('STATUS_UNSPECIFIED'))[?0].orValue('NOT_STARTED')}
states:
  wait: [NOT_STARTED, STATUS_UNSPECIFIED, QUEUED, IN_PROGRESS, SUSPENDING, PAUSED, SUCCESS]
  success: [AS_EXPECTED]
  failure: [FAILED, ABORTED]
message: ${item.filter(run, run.metadata.status == state)[0].error.message}
payload:
  success:
    status: success
    message: Transfer operation completed successfully
    operations: ${item.map(run, protobuf_dict(run, 'google.longrunning.Operation'))}
  failure: &error {status: error, message: "${message}"}
  error: *error
stop:
  request: POST /v1/${+item.filter(run, !run.?done.orValue(false))[0].name}:cancel
  body: {}
  role: roles/storagetransfer.user
