// Takes a graph's inputs out of the queue, leaving an error for each. The first SET takes the
// job's lock, so the tasks are looked up again after it. Parameters: workspace, graph_key, error.
// Result: job.
MATCH (task:PgTask {graph_key: $graph_key})
WITH DISTINCT task.job AS id ORDER BY id
MATCH (job:PgJob {id: id, workspace: $workspace})
SET job.turn = job.turn
WITH collect(job.id) AS locked
MATCH (task:PgTask {graph_key: $graph_key})
WHERE task.job IN locked
MATCH (job:PgJob {id: task.job})
CREATE (:PgOutcome {workspace: $workspace, job: job.id, order: task.order + task.told,
  input: task.position, error: $error})
SET job.done = job.done + 1, job.total = job.total + task.told + 1 - task.texts
DELETE task
RETURN DISTINCT job.id AS job
