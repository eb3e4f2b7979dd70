// Empties some of the results that jobs hold of a graph. Repeat it until none is left.
// Parameters: workspace, graph_key, error, limit. Result: found.
MATCH (outcome:PgOutcome {graph_key: $graph_key})
WHERE outcome.workspace = $workspace
WITH outcome LIMIT $limit
SET outcome = outcome {.workspace, .job, .order, .input, error: $error}
RETURN count(*) AS found
