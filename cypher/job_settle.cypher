// Ends those of these locked jobs that have no task left. The options go, since they can name
// facts. Parameters: workspace, jobs (ids).
UNWIND $jobs AS id
MATCH (job:PgJob {id: id})
WHERE job.waiting = $workspace
  AND NOT EXISTS { MATCH (task:PgTask) WHERE task.job = id AND task.position >= 0 }
SET job.state = CASE job.succeeded WHEN 0 THEN 'failed' ELSE 'done' END, job.finished = datetime()
REMOVE job.waiting, job.options
