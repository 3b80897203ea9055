name: redshift_data.statement
summary: Waits for a statement of the Redshift Data API.
airflow: airflow.providers.amazon.aws.triggers.redshift_data.RedshiftDataTrigger
job: Redshift statement
auth:
  aws: {service: redshift-data, target_prefix: RedshiftData}
args:
  statement_id: The statement's id.
  task_id: {description: "Accepted from Airflow, and not used.", optional: true}
id: ${args.statement_id}
read:
  action: DescribeStatement
  body: {Id: "${id}"}
list:
  action: ListStatements
  body: {Status: STARTED, MaxResults: 100, NextToken: "${page_token}"}
  items: ${reply.Statements}
  id: ${item.Id}
  next: ${reply.?NextToken}
state: ${item.Status}
states:
  wait: [SUBMITTED, PICKED, STARTED]
  success: [FINISHED]
  failure: [FAILED, ABORTED]
message: ${item.Error}
payload:
  success: {status: success, statement_id: "${id}"}
  failure: {status: error, statement_id: "${id}", message: "${message}", type: "${state}"}
  error: {status: error, statement_id: "${id}", message: "${message}"}
poll_interval: 10
quota:
  per_minute: 6000
  burst: 100
  list: {per_minute: 180, burst: 3}
  change: {per_minute: 180, burst: 3}
stop:
  action: CancelStatement
  body: {Id: "${id}"}
