// A job, without its results. Parameters: workspace, job. Result: job.
MATCH (job:PgJob {id: $job, workspace: $workspace})
RETURN job
