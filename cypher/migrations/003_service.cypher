// The HTTP service: keys, jobs and the audit trail.
CREATE CONSTRAINT pg_key IF NOT EXISTS FOR (n:PgKey) REQUIRE n.hash IS UNIQUE;
CREATE CONSTRAINT pg_job IF NOT EXISTS FOR (n:PgJob) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT pg_task IF NOT EXISTS FOR (n:PgTask) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT pg_audit IF NOT EXISTS FOR (n:PgAudit) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT pg_job_once IF NOT EXISTS FOR (n:PgJob) REQUIRE n.once IS UNIQUE;

CREATE INDEX pg_graph_listed IF NOT EXISTS FOR (n:PgGraph) ON (n.workspace, n.name);
CREATE INDEX pg_job_listed IF NOT EXISTS FOR (n:PgJob) ON (n.workspace, n.order);
CREATE INDEX pg_task_listed IF NOT EXISTS FOR (n:PgTask) ON (n.job, n.position);
CREATE INDEX pg_outcome_listed IF NOT EXISTS FOR (n:PgOutcome) ON (n.job, n.order);
CREATE INDEX pg_audit_listed IF NOT EXISTS FOR (n:PgAudit) ON (n.workspace, n.id);

// Only an unfinished job has `waiting`, so finding one never reads the finished.
CREATE INDEX pg_job_waiting IF NOT EXISTS FOR (n:PgJob) ON (n.waiting);

// An input is queued before its graph is stored, so erasure finds it by the graph's key.
CREATE INDEX pg_task_graph IF NOT EXISTS FOR (n:PgTask) ON (n.graph_key);
CREATE INDEX pg_outcome_graph IF NOT EXISTS FOR (n:PgOutcome) ON (n.graph_key);
