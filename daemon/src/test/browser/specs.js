// What the scenarios register.

export const dataflow = (job, fields = {}, project = "acme") => ({
  type: "dataflow.template_job",
  ...fields,
  args: { project_id: project, job_id: job, poll_sleep: 1, ...fields.args },
});

export const dataproc = (job, fields) => ({
  type: "dataproc.job",
  args: { project_id: "acme", region: "us-central1", job_id: job },
  ...fields,
});

export const timer = (fields) => ({ type: "time.after", args: { delta: 3600 }, ...fields });
