// Creates runs, each with a first snapshot that holds the source facts of its topic.
// Parameters: workspace, settings, runs ({id, version_key, about, input_id, snapshot, fact_prefix,
// facts: [{key, position, protected}]}). Result: held, the number of facts found.
UNWIND $runs AS row
MATCH (version:PgVersion {key: row.version_key, workspace: $workspace})
WHERE version.number IS NOT NULL
CREATE (version)<-[:OF]-(run:PgRun:PgData)-[:HAS_SNAPSHOT]->(snapshot:PgSnapshot:PgData)
SET run = $settings, run.id = row.id, run.workspace = $workspace, run.version_key = version.key,
  run.about = row.about, run.input_id = row.input_id, run.fact_prefix = row.fact_prefix,
  run.started = datetime.realtime(),
  snapshot = {id: row.snapshot, workspace: $workspace, version_key: version.key, run: row.id,
    step: 0, operation: 'start', signature: run.signature}
WITH row, snapshot
UNWIND row.facts AS member
MATCH (fact:PgFact {key: member.key, workspace: $workspace})
CREATE (snapshot)-[:HOLDS {position: member.position, protected: member.protected}]->(fact)
RETURN count(*) AS held
