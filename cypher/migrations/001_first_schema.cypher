// Keys are hashes or ids that we make, never users' text, which can exceed an index's size limit.
CREATE CONSTRAINT pg_schema IF NOT EXISTS FOR (n:PgSchema) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT pg_graph IF NOT EXISTS FOR (n:PgGraph) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT pg_version IF NOT EXISTS FOR (n:PgVersion) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT pg_entity IF NOT EXISTS FOR (n:PgEntity) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT pg_fact IF NOT EXISTS FOR (n:PgFact) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT pg_run IF NOT EXISTS FOR (n:PgRun) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT pg_snapshot IF NOT EXISTS FOR (n:PgSnapshot) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT pg_step IF NOT EXISTS FOR (n:PgStep) REQUIRE n.id IS UNIQUE;

// Erasure finds all that belongs to a version of a graph through this one index.
CREATE INDEX pg_data_version IF NOT EXISTS FOR (n:PgData) ON (n.version_key);
CREATE INDEX pg_graph_workspace IF NOT EXISTS FOR (n:PgGraph) ON (n.workspace);
CREATE INDEX pg_entity_lookup IF NOT EXISTS FOR (n:PgEntity) ON (n.lookup);
CREATE INDEX pg_entity_id_lookup IF NOT EXISTS FOR (n:PgEntity) ON (n.id_lookup);
CREATE INDEX pg_alias_lookup IF NOT EXISTS FOR (n:PgAlias) ON (n.lookup);
CREATE INDEX pg_run_task IF NOT EXISTS FOR (n:PgRun) ON (n.task);
CREATE INDEX pg_run_started IF NOT EXISTS FOR (n:PgRun) ON (n.workspace, n.started);
