// Derives each child from its parent, without some facts.
// Parameters: workspace, rows ({child, gone: fact ids}).
// Result: derived. A row that names a stale or a protected fact is not counted, and the caller
// then rolls back.
UNWIND $rows AS row
MATCH (child:PgSnapshot {id: row.child, workspace: $workspace})-[:PARENT]->(parent)
WITH row, child, parent
WHERE size(row.gone) > 0 AND size(row.gone) = COUNT {
  (parent)-[held:HOLDS]->(fact) WHERE fact.id IN row.gone AND held.protected IS NULL
}
CALL {
  WITH row, child, parent
  MATCH (parent)-[held:HOLDS]->(fact) WHERE NOT fact.id IN row.gone
  CREATE (child)-[:HOLDS {position: held.position, protected: held.protected}]->(fact)
}
RETURN count(*) AS derived
