// Copies finished runs into other versions, with the steps, snapshots and derived facts of their
// search. Reviews stay behind. run_copy_links completes the copies in the same transaction.
// Parameters: workspace, runs ({id, origin, version_key, properties}). Result: copied.
// The first SET takes the origin's lock, which keeps an erasure waiting.
CYPHER replan=skip
UNWIND $runs AS row
MATCH (origin:PgRun {id: row.origin, workspace: $workspace})
USING INDEX SEEK origin:PgRun(id)
MATCH (version:PgVersion {key: row.version_key, workspace: $workspace})
USING INDEX SEEK version:PgVersion(key)
WHERE version.number IS NOT NULL
SET origin.seed = origin.seed
CREATE (version)<-[:OF]-(run:PgRun:PgData)
SET run = origin {.*, id: row.id, version_key: version.key, started: datetime.realtime(),
    copy_of: coalesce(origin.copy_of, origin.id)},
  run += row.properties, run.finished = run.started
WITH origin, run, size(origin.id) AS cut,
  [(origin)-[:HAS_STEP]->(step) WHERE step.key IS NULL | step] AS steps
WITH origin, run, cut, steps, reduce(last = 0, step IN steps |
  CASE WHEN step.step > last THEN step.step ELSE last END) AS last
WITH run, cut, steps, [(origin)-[:HAS_SNAPSHOT]->(each) WHERE each.step <= last | each] AS snapshots
WITH run, cut, steps, snapshots, COLLECT {
  UNWIND snapshots AS snapshot
  MATCH (snapshot)-[:HOLDS]->(fact) WHERE fact.operation IS NOT NULL
  RETURN DISTINCT fact
} AS derived
FOREACH (old IN steps |
  CREATE (run)-[:HAS_STEP]->(new:PgStep:PgData)
  SET new = old {.*, version_key: run.version_key, id: run.id + substring(old.id, cut),
    snapshot: run.id + substring(old.snapshot, cut), parent: run.id + substring(old.parent, cut)})
FOREACH (old IN snapshots |
  CREATE (run)-[:HAS_SNAPSHOT]->(new:PgSnapshot:PgData)
  SET new = old {.*, version_key: run.version_key, id: run.id + substring(old.id, cut), run: run.id})
FOREACH (old IN derived |
  CREATE (new:PgFact:PgData)
  SET new = old {.*, version_key: run.version_key, key: run.id + '/' + old.id})
RETURN count(*) AS copied
