// Gives back tasks of a locked job unfinished. Parameters: workspace, keys, crashes (1 or 0).
UNWIND $keys AS key
MATCH (task:PgTask {key: key, workspace: $workspace})
SET task.starts = 0, task.crashes = task.crashes + $crashes
