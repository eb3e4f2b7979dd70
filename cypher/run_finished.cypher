// The newest finished run of each task that has one. Parameters: workspace, tasks.
// Result: task, run.
UNWIND $tasks AS task
MATCH (run:PgRun {task: task})
USING INDEX SEEK run:PgRun(task)
WHERE run.workspace = $workspace AND run.finished IS NOT NULL
WITH task, run ORDER BY run.finished
RETURN task, last(collect(run.id)) AS run
