// How many of these tasks are as a worker found them: not finished, advanced, cancelled or erased.
// Parameters: workspace, tasks ([key, told]). Result: standing.
UNWIND $tasks AS row
MATCH (task:PgTask {key: row[0], workspace: $workspace})
WHERE task.told = row[1]
RETURN count(*) AS standing
