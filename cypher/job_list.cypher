// Jobs, newest first. Parameters: workspace, before (an order), state (or null), limit.
MATCH (job:PgJob)
WHERE job.workspace = $workspace AND job.order < $before AND ($state IS NULL OR job.state = $state)
RETURN job ORDER BY job.workspace DESC, job.order DESC LIMIT $limit
