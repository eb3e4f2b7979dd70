// Creates runs, each with a first snapshot that holds the facts of its topic. fact_add goes first.
// Parameters: workspace, settings, runs ({id, version_key, properties, snapshot, facts: [{id,
// position, protected}], omitted: [{id, position, reason}], those that were set aside}).
// Result: held, a count of facts.
CYPHER replan=skip
UNWIND $runs AS row
MATCH (version:PgVersion {key: row.version_key, workspace: $workspace})
USING INDEX SEEK version:PgVersion(key)
WHERE version.number IS NOT NULL
CREATE (version)<-[:OF]-(run:PgRun:PgData)-[:HAS_SNAPSHOT]->(snapshot:PgSnapshot:PgData)
SET run = $settings, run += row.properties, run.id = row.id, run.workspace = $workspace,
  run.version_key = version.key, run.started = datetime.realtime(),
  snapshot = {id: row.snapshot, workspace: $workspace, version_key: version.key, run: row.id,
    step: 0, operation: 'start', signature: run.signature}
WITH row, run, snapshot
CALL {
  WITH row, run
  UNWIND row.omitted AS aside
  MATCH (fact:PgFact {key: row.properties.fact_prefix + aside.id})
  USING INDEX SEEK fact:PgFact(key)
  CREATE (run)-[:OMITTED {position: aside.position, reason: aside.reason}]->(fact)
}
UNWIND row.facts AS member
MATCH (fact:PgFact {key: row.properties.fact_prefix + member.id})
USING INDEX SEEK fact:PgFact(key)
CREATE (snapshot)-[:HOLDS {position: member.position, protected: member.protected}]->(fact)
RETURN count(*) AS held
