// Creates empty children for delete, replace and merge to fill in the same transaction.
// Parameters: workspace, children ({parent, child, step, operation}). Result: created.
CYPHER replan=skip
UNWIND $children AS row
MATCH (run)-[:HAS_SNAPSHOT]->(parent:PgSnapshot {id: row.parent, workspace: $workspace})
USING INDEX SEEK parent:PgSnapshot(id)
CREATE (run)-[:HAS_SNAPSHOT]->(child:PgSnapshot:PgData)-[:PARENT]->(parent)
SET child = {id: row.child, workspace: $workspace, version_key: parent.version_key, run: run.id,
  step: row.step, operation: row.operation, signature: parent.signature}
RETURN count(*) AS created
