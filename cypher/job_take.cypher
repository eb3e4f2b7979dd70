// Begins a turn at a job, which sends it to the back of its line. Parameters: workspace, job,
// server, limit, passed (keys to leave out). Result: options, and the first tasks without their inputs.
MATCH (job:PgJob {id: $job, workspace: $workspace})
SET job.turn = timestamp()
WITH job WHERE job.waiting IS NOT NULL
SET job.state = 'running', job.server = $server
RETURN job.options AS options, job.done AS done, COLLECT {
  MATCH (task:PgTask) WHERE task.job = $job AND task.position >= 0 AND NOT task.key IN $passed
  RETURN task {.key, .size, .starts, .crashes} ORDER BY task.job, task.position LIMIT $limit
} AS tasks
