// Some tasks of a job. Parameters: workspace, job, after (a position), limit. Result: task.
MATCH (task:PgTask)
WHERE task.job = $job AND task.position > $after AND task.workspace = $workspace
RETURN task ORDER BY task.job, task.position LIMIT $limit
