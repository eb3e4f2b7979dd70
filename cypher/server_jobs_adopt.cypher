// Makes every unfinished job this server's, as it starts. Parameter: server.
MATCH (job:PgJob) WHERE job.waiting IS NOT NULL
SET job.server = $server
