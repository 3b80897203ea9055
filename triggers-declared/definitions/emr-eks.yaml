name: emr_eks.job
summary: Waits for a job run of EMR on EKS.
airflow: airflow.providers.amazon.aws.triggers.emr.EmrContainerTrigger
job: EMR on EKS job run
auth:
  aws:
    service: emr-containers
    host_exceptions: {emr-containers-fips.us-gov-*.amazonaws.com: emr-containers}
args:
  virtual_cluster_id: The virtual cluster's id.
  job_id: The job run's id.
id: ${args.job_id}
read:
  action: DescribeJobRun
  request: GET /virtualclusters/${args.virtual_cluster_id}/jobruns/${id}
  item: ${reply.jobRun}
list:
  action: ListJobRuns
  request: GET /virtualclusters/${args.virtual_cluster_id}/jobruns
  query:
    states: &active [PENDING, SUBMITTED, RUNNING, CANCEL_PENDING]
    nextToken: ${page_token}
  items: ${reply.?jobRuns}
  id: ${item.id}
  next: ${reply.?nextToken}
state: ${item.state}
states:
  wait: *active
  success: [COMPLETED]
  failure: [FAILED, CANCELLED]
message: "${[?item.?failureReason, ?item.?stateDetails].join(': ')}"
payload:
  success: {status: success, job_id: "${id}"}
  failure: &error {status: error, message: "${message}", job_id: "${id}"}
  error: *error
poll_interval: 30
quota:
  per_minute: 600
  burst: 25
  list: {per_minute: 60, burst: 25}
  change: {per_minute: 60, burst: 25}
stop:
  action: CancelJobRun
  request: DELETE /virtualclusters/${args.virtual_cluster_id}/jobruns/${id}
