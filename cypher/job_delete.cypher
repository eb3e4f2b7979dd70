// Deletes some results of a job that has ended, and the job with the last of them.
// Parameters: workspace, job, limit. Result: found.
MATCH (job:PgJob {id: $job, workspace: $workspace})
WITH job, COLLECT {
  MATCH (outcome:PgOutcome) WHERE outcome.job = $job AND outcome.order >= 0
  RETURN outcome LIMIT $limit
} AS outcomes
FOREACH (outcome IN outcomes | DELETE outcome)
FOREACH (_ IN CASE WHEN size(outcomes) < $limit THEN [1] ELSE [] END | DELETE job)
RETURN size(outcomes) AS found
