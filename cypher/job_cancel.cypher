// Ends a locked job, and drops the inputs that it has not finished. Parameters: workspace, job.
MATCH (job:PgJob {id: $job, waiting: $workspace})
SET job.state = 'cancelled', job.finished = datetime()
REMOVE job.waiting, job.options
WITH job
MATCH (task:PgTask) WHERE task.job = $job AND task.position >= 0
DELETE task
