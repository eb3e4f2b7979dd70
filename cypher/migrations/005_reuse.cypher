// Finding the newest finished run that was given the same facts and settings, in any version.
CREATE INDEX pg_run_content IF NOT EXISTS FOR (n:PgRun) ON (n.workspace, n.content, n.finished);

// Listing the newest runs of a graph, a profile, a kind or a score, without reading the others.
CREATE INDEX pg_run_version IF NOT EXISTS FOR (n:PgRun) ON (n.version_key, n.started);
CREATE INDEX pg_run_profile IF NOT EXISTS FOR (n:PgRun) ON (n.workspace, n.profile, n.started);
CREATE INDEX pg_run_kind IF NOT EXISTS FOR (n:PgRun) ON (n.workspace, n.kind, n.started);
CREATE INDEX pg_snapshot_total IF NOT EXISTS FOR (n:PgSnapshot) ON (n.workspace, n.total);
CREATE INDEX pg_snapshot_fluency IF NOT EXISTS FOR (n:PgSnapshot) ON (n.workspace, n.fluency);
CREATE INDEX pg_snapshot_salience IF NOT EXISTS FOR (n:PgSnapshot) ON (n.workspace, n.salience);
CREATE INDEX pg_snapshot_simplicity IF NOT EXISTS FOR (n:PgSnapshot) ON (n.workspace, n.simplicity);
CREATE INDEX pg_snapshot_entity IF NOT EXISTS FOR (n:PgSnapshot) ON (n.workspace, n.entity);

// Statements name these indexes, and can use one only once it is filled.
CALL db.awaitIndex('pg_run_content', 600);
CALL db.awaitIndex('pg_run_version', 600);
CALL db.awaitIndex('pg_run_profile', 600);
CALL db.awaitIndex('pg_run_kind', 600);
CALL db.awaitIndex('pg_snapshot_total', 600);
CALL db.awaitIndex('pg_snapshot_fluency', 600);
CALL db.awaitIndex('pg_snapshot_salience', 600);
CALL db.awaitIndex('pg_snapshot_simplicity', 600);
CALL db.awaitIndex('pg_snapshot_entity', 600);
