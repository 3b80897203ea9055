name: athena.query
summary: Waits for an Athena query.
airflow: airflow.providers.amazon.aws.triggers.athena.AthenaTrigger
job: Athena query
auth:
  aws: {service: athena, target_prefix: AmazonAthena}
args:
  query_execution_id:
    description: The query execution's id.
    pattern: '[\w-]{1,128}'
    expects: the id of a query execution
id: ${args.query_execution_id}
read:
  action: GetQueryExecution
  body: {QueryExecutionId: "${id}"}
  item: ${reply.QueryExecution}
list:
  action: BatchGetQueryExecution
  body: {QueryExecutionIds: "${ids}"}
  batch_size: 50
  items: ${reply.?QueryExecutions}
  id: ${item.QueryExecutionId}
state: ${item.Status.State}
states:
  wait: [QUEUED, RUNNING]
  success: [SUCCEEDED]
  failure: [FAILED, CANCELLED]
message: ${item.Status.StateChangeReason}
payload:
  success: {status: success, value: "${id}"}
  failure: &error {status: error, message: "${message}", value: "${id}"}
  error: *error
poll_interval: 30
quota:
  per_minute: 6000
  burst: 200
  list: {per_minute: 1200, burst: 40}
  change: {per_minute: 1200, burst: 80}
stop:
  action: StopQueryExecution
  body: {QueryExecutionId: "${id}"}
operator:
  name: athena.run_query
  summary: Runs an Athena query and waits for it.
  args:
    query: The SQL.
    database: {description: The database of tables that the SQL does not qualify., optional: true}
    catalog: {description: The data catalog., default: AwsDataCatalog}
    workgroup: {description: The workgroup., default: primary}
    output_location:
      description: Where in S3 the results go; by default where the workgroup says.
      optional: true
    options:
      description: More fields of StartQueryExecution, in AWS's spelling.
      type: object
      optional: true
launch:
  action: StartQueryExecution
  body:
    QueryExecutionContext: {Database: "${args.database}", Catalog: "${args.catalog}"}
    ResultConfiguration: "${args.output_location == null ? null : dyn({'OutputLocation': args.output_location})}"
    WorkGroup: ${args.workgroup}
    ...: ${args.options}
    QueryString: ${args.query}
    ClientRequestToken: ${request_id}
  id: ${reply.QueryExecutionId}
  repeatable: true
