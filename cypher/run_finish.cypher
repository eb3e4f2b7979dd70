// Marks runs as finished, with the snapshot that each chose and the facts that it left out.
// Parameters: workspace, runs ({id, snapshot, properties, omitted: [{id, position, reason}]}).
// Result: finished.
CYPHER replan=skip
UNWIND $runs AS row
MATCH (run:PgRun {id: row.id, workspace: $workspace})
USING INDEX SEEK run:PgRun(id)
MATCH (snapshot:PgSnapshot {id: row.snapshot, workspace: $workspace})
USING INDEX SEEK snapshot:PgSnapshot(id)
MERGE (run)-[:CHOSE]->(snapshot)
SET run += row.properties, run.finished = datetime()
WITH row, run
CALL {
  WITH row, run
  UNWIND row.omitted AS omission
  MATCH (fact:PgFact {key: run.fact_prefix + omission.id})
  USING INDEX SEEK fact:PgFact(key)
  MERGE (run)-[omitted:OMITTED]->(fact)
  SET omitted.position = omission.position, omitted.reason = omission.reason
}
RETURN count(*) AS finished
