// How many jobs of all workspaces are unfinished. Result: waiting.
MATCH (job:PgJob) WHERE job.waiting IS NOT NULL
RETURN count(*) AS waiting
