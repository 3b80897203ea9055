name: cloud_build.build
summary: Waits for a build in Cloud Build.
airflow: airflow.providers.google.cloud.triggers.cloud_build.CloudBuildCreateBuildTrigger
job: build
auth:
  google:
    host: "${region == 'global' ? '' : region + '-'}cloudbuild.googleapis.com"
    region: ${args.location}
args:
  id_: {description: The build's id., pattern: "[\\w-]+", expects: a build's id}
  location: {description: The region., default: global, pattern: "[a-z][a-z0-9-]*", expects: global or a region}
poll_interval: 4
quota: {per_minute: 300, list: {per_minute: 60}}
id: ${args.id_}
read:
  request: GET /v1/projects/${project}/locations/${region}/builds/${id}
  role: roles/cloudbuild.builds.viewer
list:
  request: GET /v1/projects/${project}/locations/${region}/builds
  role: roles/cloudbuild.builds.viewer
  query:
    filter: status="PENDING" OR status="QUEUED" OR status="WORKING"
    pageSize: 100
    pageToken: ${page_token}
    fields: builds(id,status),nextPageToken
  items: ${reply.?builds}
  id: ${item.id}
  next: ${reply.?nextPageToken}
state: ${item.?status.orValue('STATUS_UNKNOWN')}
states:
  wait: [STATUS_UNKNOWN, PENDING, QUEUED, WORKING]
  success: [SUCCESS]
  failure: [FAILURE, INTERNAL_ERROR, TIMEOUT, CANCELLED, EXPIRED]
message: ${item.?failureInfo.?detail.or(item.?statusDetail)}
payload:
  success:
    instance: ${proto_plus_dict(item, 'google.devtools.cloudbuild.v1.Build')}
    id_: ${id}
    status: success
    message: Build completed
  failure: {status: error, message: "${item.?statusDetail.orValue('')}"}
  error: {status: error, message: "${message}"}
link: https://console.cloud.google.com/cloud-build/builds;region=${region}/${id}?project=${project}
stop:
  request: POST /v1/projects/${project}/locations/${region}/builds/${id}:cancel
  body: {}
  role: roles/cloudbuild.builds.editor
