# Airflow has one trigger for every kind of job, and the API's names differ only in that kind.
name: sagemaker.job
summary: Waits for a SageMaker training, processing or transform job.
airflow: airflow.providers.amazon.aws.triggers.sagemaker.SageMakerTrigger
job: SageMaker job
auth:
  aws:
    service: sagemaker
    endpoint_prefix: api.sagemaker
    host_exceptions: {api.sagemaker-fips.*.amazonaws.com: api-fips.sagemaker}
    signing_name: sagemaker
    target_prefix: SageMaker
args:
  job_name: The job's name.
  job_type:
    description: Training, Processing or Transform.
    pattern: Training|Processing|Transform
    expects: Training, Processing or Transform
  poke_interval: {description: The poll interval unless waiter_delay is given., type: duration, default: 30}
id: ${args.job_name}
read:
  action: Describe${args.job_type}Job
  body: &name "${{args.job_type + 'JobName': id}}"
list:
  action: List${args.job_type}Jobs
  body:
    StatusEquals: InProgress
    SortBy: CreationTime
    SortOrder: Descending
    MaxResults: 100
    NextToken: ${page_token}
  items: ${reply[args.job_type + 'JobSummaries']}
  id: ${item[args.job_type + 'JobName']}
  next: ${reply.?NextToken}
state: ${item[args.job_type + 'JobStatus']}
states:
  wait: [InProgress, Stopping]
  success: [Completed]
  failure: [Failed, Stopped, Deleting]
message: "${state == 'Stopped' ? item.SecondaryStatus : item.FailureReason}"
# No payload for a failure: Airflow's transform operator takes any payload for a success.
payload:
  success: {status: success, message: Job completed., job_name: "${id}"}
poll_interval: ${args.poke_interval}
quota:
  per_minute: 300
  burst: 5
  list: {per_minute: 120, burst: 2}
  change: {per_minute: 60, burst: 1}
stop:
  action: Stop${args.job_type}Job
  body: *name
