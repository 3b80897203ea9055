- &custom
  name: vertex_ai.custom_job
  summary: Waits for a Vertex AI custom job.
  job: custom job
  auth:
    google: {host: "${region}-aiplatform.googleapis.com", region: "${args.location}"}
  args:
    job_id: The last part of its name.
    location: {description: The region., pattern: "[a-z][a-z0-9-]*", expects: a region such as us-east1}
  quota: {per_minute: 600}
  id: ${args.job_id}
  parent: projects/${project}/locations/${region}/customJobs
  read:
    request: GET /v1/${+parent}/${id}
    role: roles/aiplatform.viewer
  list: &list
    request: GET /v1/${+parent}
    role: roles/aiplatform.viewer
    query: &page
      filter: state!="JOB_STATE_SUCCEEDED" AND state!="JOB_STATE_FAILED" AND state!="JOB_STATE_CANCELLED"
      readMask: name,state
      pageSize: 100
      pageToken: ${page_token}
    items: ${reply.?customJobs}
    id: ${item.name.split('/')[5]}
    next: ${reply.?nextPageToken}
  state: ${item.?state.orValue('JOB_STATE_UNSPECIFIED')}
  states:
    wait: [JOB_STATE_UNSPECIFIED, JOB_STATE_QUEUED, JOB_STATE_PENDING, JOB_STATE_RUNNING, JOB_STATE_CANCELLING, JOB_STATE_PAUSED, JOB_STATE_UPDATING]
    success: [JOB_STATE_SUCCEEDED]
    failure: [JOB_STATE_FAILED, JOB_STATE_CANCELLED, JOB_STATE_EXPIRED, JOB_STATE_PARTIALLY_SUCCEEDED]
  message: ${item.error.message}
  payload:
    success: &customEnd
      status: success
      message: Custom Job ${item.name} completed with status ${state}
      job: ${proto_plus_dict(item, 'google.cloud.aiplatform.v1.CustomJob')}
    failure: {<<: *customEnd, status: error}
    error: &error {status: error, message: "${message}"}
  stop:
    request: POST /v1/${+parent}/${id}:cancel
    body: {}
    role: roles/aiplatform.user

- &training
  <<: *custom
  name: vertex_ai.training_pipeline
  summary: Waits for a Vertex AI training pipeline, which is what Airflow's custom training operators start.
  airflow:
    - airflow.providers.google.cloud.triggers.vertex_ai.CustomTrainingJobTrigger
    - airflow.providers.google.cloud.triggers.vertex_ai.CustomContainerTrainingJobTrigger
    - airflow.providers.google.cloud.triggers.vertex_ai.CustomPythonPackageTrainingJobTrigger
  job: training pipeline
  parent: projects/${project}/locations/${region}/trainingPipelines
  list: &pipelines
    <<: *list
    query:
      <<: *page
      filter: state!="PIPELINE_STATE_SUCCEEDED" AND state!="PIPELINE_STATE_FAILED" AND state!="PIPELINE_STATE_CANCELLED"
    items: ${reply.?trainingPipelines}
  state: ${item.?state.orValue('PIPELINE_STATE_UNSPECIFIED')}
  states:
    wait: [PIPELINE_STATE_UNSPECIFIED, PIPELINE_STATE_QUEUED, PIPELINE_STATE_PENDING, PIPELINE_STATE_RUNNING, PIPELINE_STATE_CANCELLING, PIPELINE_STATE_PAUSED]
    success: [PIPELINE_STATE_SUCCEEDED]
    failure: [PIPELINE_STATE_FAILED, PIPELINE_STATE_CANCELLED]
  payload:
    success: &trainingEnd
      status: success
      message: Custom Training Job ${item.name} completed with status ${state}
      job: ${proto_plus_dict(item, 'google.cloud.aiplatform.v1.TrainingPipeline')}
    failure: {<<: *trainingEnd, status: error}
    error: *error

- <<: *training
  name: vertex_ai.pipeline_job
  summary: Waits for a Vertex AI pipeline job.
  airflow: airflow.providers.google.cloud.triggers.vertex_ai.RunPipelineJobTrigger
  job: pipeline job
  parent: projects/${project}/locations/${region}/pipelineJobs
  list: {<<: *pipelines, items: "${reply.?pipelineJobs}"}
  payload:
    success: &pipelineEnd
      status: success
      message: Pipeline Job ${item.name} completed with status ${state}
      job: ${proto_plus_dict(item, 'google.cloud.aiplatform.v1.PipelineJob')}
    failure: {<<: *pipelineEnd, status: error}
    error: *error
