// Stores results of tasks of a locked job, and deletes the tasks that have ended, with their
// inputs. Parameters: workspace, job, erased (the error that says so), tasks ({key, outcomes:
// [properties], succeeded, ended}).
MATCH (job:PgJob {id: $job, workspace: $workspace})
UNWIND $tasks AS row
MATCH (task:PgTask {key: row.key})
FOREACH (at IN range(0, size(row.outcomes) - 1) |
  CREATE (outcome:PgOutcome)
  SET outcome = row.outcomes[at], outcome.workspace = $workspace, outcome.job = $job,
    outcome.order = task.order + task.told + at,
    outcome.input = coalesce(task.part_of, task.position),
    outcome.graph_key = CASE WHEN outcome.error = $erased THEN null ELSE task.graph_key END)
SET task.told = task.told + size(row.outcomes), task.starts = 0, task.crashes = 0,
  job.done = job.done + size(row.outcomes), job.succeeded = job.succeeded + row.succeeded
WITH job, task, row WHERE row.ended
SET job.total = job.total + task.told - task.texts
DELETE task
