name: batch.job
summary: Waits for an AWS Batch job.
airflow: airflow.providers.amazon.aws.triggers.batch.BatchJobTrigger
job: Batch job
auth:
  aws:
    service: batch
    host_exceptions:
      batch-fips.us-gov-*.amazonaws.com: batch
      batch-fips.*.amazonaws.com: fips.batch
args:
  job_id:
    description: The job's id, which for a child of an array job ends in its index.
    pattern: '[\w-]{1,128}([:#]\d{1,5})?'
    expects: a job's id, not its ARN
id: ${args.job_id}
list:
  action: DescribeJobs
  request: POST /v1/describejobs
  body: {jobs: "${ids}"}
  batch_size: 100
  items: ${reply.jobs}
  id: ${item.jobId}
state: ${item.status}
states:
  wait: [SUBMITTED, PENDING, RUNNABLE, STARTING, RUNNING]
  success: [SUCCEEDED]
  failure: [FAILED]
message: >-
  ${[?item.?statusReason, ?item.?container.?reason,
  ?item.?container.?exitCode.optMap(code, 'exit code ' + string(code))].join('; ')}
payload:
  success: {status: success, job_id: "${id}"}
  failure: &error {status: error, message: "${message}", job_id: "${id}"}
  error: *error
poll_interval: 5
quota:
  per_minute: 600
  burst: 10
  change: {per_minute: 3000, burst: 50}
stop:
  action: TerminateJob
  request: POST /v1/terminatejob
  body: {jobId: "${id}", reason: Stopped by triggerd}
operator:
  name: batch.submit_job
  summary: Submits an AWS Batch job and waits for it.
  args:
    job_name:
      description: The start of the job's name. A hyphen and a UUID are added.
      pattern: '[A-Za-z0-9][\w-]{0,90}'
      expects: at most 91 letters, digits, hyphens and underscores, the first a letter or digit
    job_queue: The queue's name or ARN.
    job_definition: The job definition's name or ARN.
    parameters: {description: Values for the definition's placeholders., type: object, optional: true}
    container_overrides:
      description: SubmitJob's containerOverrides, such as a command.
      type: object
      optional: true
    options: {description: "More fields of SubmitJob, in AWS's spelling.", type: object, optional: true}
# SubmitJob takes no idempotency token, and ListJobs shows no tags, so the name marks the job.
launch:
  action: SubmitJob
  request: POST /v1/submitjob
  body:
    parameters: ${args.parameters}
    containerOverrides: ${args.container_overrides}
    ...: ${args.options}
    jobName: &name ${args.job_name}-${request_id}
    jobQueue: ${args.job_queue}
    jobDefinition: ${args.job_definition}
  id: ${reply.jobId}
  find:
    action: ListJobs
    request: POST /v1/listjobs
    body:
      jobQueue: ${args.job_queue}
      filters: [{name: JOB_NAME, values: [*name]}]
      nextToken: ${page_token}
    items: ${reply.jobSummaryList}
    id: ${item.jobId}
    next: ${reply.?nextToken}
    where: ${item.jobName.endsWith(request_id)}
