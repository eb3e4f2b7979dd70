// Derives each child from its parent, without some facts, and notes why their sources go.
// Parameters: workspace, rows ({child, gone: fact ids, reasons: by the same ids}).
// Result: derived. A row that names a stale or a protected fact is not counted, and the caller
// then rolls back.
CYPHER replan=skip
UNWIND $rows AS row
MATCH (child:PgSnapshot {id: row.child, workspace: $workspace})-[:PARENT]->(parent)
USING INDEX SEEK child:PgSnapshot(id)
WITH row, child, parent
WHERE size(row.gone) > 0 AND size(row.gone) = COUNT {
  (parent)-[held:HOLDS]->(fact) WHERE fact.id IN row.gone AND held.protected IS NULL
}
CALL {
  WITH row, child, parent
  MATCH (parent)-[held:HOLDS]->(fact) WHERE NOT fact.id IN row.gone
  CREATE (child)-[:HOLDS {position: held.position, protected: held.protected}]->(fact)
}
CALL {
  WITH row, child, parent
  MATCH (parent)-[:HOLDS]->(fact) WHERE fact.id IN row.gone
  UNWIND coalesce(fact.sources, [fact.id]) AS id
  WITH child, id, min(row.reasons[fact.id]) AS reason
  MATCH (run)-[:HAS_SNAPSHOT]->(child)
  WITH child, reason, run.fact_prefix + id AS key
  MATCH (source:PgFact {key: key})
  USING INDEX SEEK source:PgFact(key)
  CREATE (child)-[:DROPPED {reason: reason}]->(source)
}
RETURN count(*) AS derived
