name: google.operation
summary: Waits for a long-running operation of any Google API.
job: operation
auth:
  google: {host: "${args.service}.googleapis.com", project: false}
args:
  service:
    description: The API's host without .googleapis.com, such as spanner or us-east1-aiplatform.
    pattern: "[a-z][a-z0-9-]{0,62}"
    expects: the first part of a Google API's host, such as spanner
  api_version: {description: The API's version., default: v1, pattern: "v\\d[a-z0-9]*", expects: a version such as v1 or v2beta}
  # The pattern keeps a caller from reading any other kind of resource.
  name:
    description: The operation's full name.
    pattern: (.+/)?(operations|transferOperations)/[^/]+|operations/build/[^/]+/[^/]+
    expects: a name that ends in operations/ID
id: ${args.name}
read:
  request: GET /${args.api_version}/${+id}
state: >-
  ${!item.?done.orValue(false) ? 'RUNNING' : !has(item.error) ? 'SUCCEEDED'
  : item.error.?code.orValue(0) == 1 ? 'CANCELLED' : 'FAILED'}
states:
  wait: [RUNNING]
  success: [SUCCEEDED]
  failure: [FAILED, CANCELLED]
message: ${item.error.message}
payload:
  success: {name: "${id}", response: "${item.?response}"}
  failure: {name: "${id}", error: "${item.error}"}
stop:
  request: POST /${args.api_version}/${+id}:cancel
  body: {}
