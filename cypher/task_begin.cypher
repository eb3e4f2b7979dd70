// Counts a start of these tasks of a locked job. Parameters: workspace, keys. Result: task.
UNWIND $keys AS key
MATCH (task:PgTask {key: key, workspace: $workspace})
SET task.starts = task.starts + 1
RETURN task ORDER BY task.position
