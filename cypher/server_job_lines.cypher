// The job at the head of each line. A workspace has one line for short jobs and one for long ones.
// Another server's job counts only once nobody has touched it for a while.
// Parameters: server, neglect (milliseconds), passed (ids to leave out). Result: workspace, short, job.
MATCH (job:PgJob)
WHERE job.waiting IS NOT NULL AND NOT job.id IN $passed
  AND (job.server = $server OR job.turn < timestamp() - $neglect)
WITH job ORDER BY job.turn, job.order
RETURN job.workspace AS workspace, job.short AS short, head(collect(job.id)) AS job
