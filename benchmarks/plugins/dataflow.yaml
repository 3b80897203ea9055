# dataflow.job_status as a definition, which `benchmarks/run features` times beside the Java type.
name: declared.dataflow
summary: Waits for a Dataflow job.
auth:
  google: {host: dataflow.googleapis.com}
args:
  job_id: The job's id.
id: ${args.job_id}
read:
  request: GET /v1b3/projects/${project}/locations/us-central1/jobs/${id}
list:
  request: GET /v1b3/projects/${project}/locations/us-central1/jobs
  query: {filter: ACTIVE, pageToken: "${page_token}"}
  items: ${reply.?jobs}
  id: ${item.id}
  next: ${reply.?nextPageToken}
state: ${item.currentState}
states:
  wait: [JOB_STATE_RUNNING]
  success: [JOB_STATE_DONE]
  failure: [JOB_STATE_FAILED]
payload:
  success: {status: success, message: "${message}"}
