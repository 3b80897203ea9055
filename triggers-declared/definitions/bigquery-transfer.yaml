name: bigquery_transfer.run
summary: Waits for a run of the BigQuery Data Transfer Service.
airflow: airflow.providers.google.cloud.triggers.bigquery_dts.BigQueryDataTransferRunTrigger
job: transfer run
auth:
  google: {host: bigquerydatatransfer.googleapis.com}
args:
  config_id: {description: The id of the transfer's configuration., pattern: "[\\w-]+", expects: the last part of its name}
  run_id: The run's id.
  location: {description: The transfer's location., optional: true, pattern: "[\\w-]*", expects: a location such as us or europe-west1}
id: ${args.run_id}
parent: "projects/${project}${args.location in [null, dyn('')] ? '' : '/locations/' + args.location}/transferConfigs/${args.config_id}"
read:
  request: GET /v1/${+parent}/runs/${id}
  role: roles/bigquery.user
  query: {fields: "name,state,errorStatus"}
list:
  request: GET /v1/${+parent}/runs
  role: roles/bigquery.user
  query:
    states: [PENDING, RUNNING]
    pageToken: ${page_token}
    fields: transferRuns(name,state),nextPageToken
  items: ${reply.?transferRuns}
  id: ${item.name.substring(item.name.lastIndexOf('/') + 1)}
  next: ${reply.?nextPageToken}
state: ${item.?state.orValue('TRANSFER_STATE_UNSPECIFIED')}
states:
  wait: [TRANSFER_STATE_UNSPECIFIED, PENDING, RUNNING]
  success: [SUCCEEDED]
  failure: [FAILED, CANCELLED]
message: ${item.errorStatus.message}
payload:
  success: {status: success, run_id: "${id}", message: Job completed, config_id: "${args.config_id}"}
  failure:
    status: ${state.lowerAscii()}
    run_id: ${id}
    message: "${state == 'FAILED' ? 'Job has failed' : 'Job was cancelled'}"
  error: {status: failed, message: "Trigger failed with exception: ${message}"}
