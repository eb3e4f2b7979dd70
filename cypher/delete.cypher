// Derives each child from its parent, without some facts, and notes why their sources go.
// Parameters: workspace, rows ({child, gone: fact ids, reasons: by the same ids}).
// Result: derived. A row that names a stale or a protected fact is not counted, and the caller
// then rolls back.
UNWIND $rows AS row
MATCH (run:PgRun)-[:HAS_SNAPSHOT]->(child:PgSnapshot {id: row.child, workspace: $workspace})
  -[:PARENT]->(parent)
WITH row, run, child, parent
WHERE size(row.gone) > 0 AND size(row.gone) = COUNT {
  (parent)-[held:HOLDS]->(fact) WHERE fact.id IN row.gone AND held.protected IS NULL
}
CALL {
  WITH row, child, parent
  MATCH (parent)-[held:HOLDS]->(fact) WHERE NOT fact.id IN row.gone
  CREATE (child)-[:HOLDS {position: held.position, protected: held.protected}]->(fact)
}
CALL {
  WITH row, run, child, parent
  MATCH (parent)-[:HOLDS]->(fact) WHERE fact.id IN row.gone
  UNWIND coalesce(fact.sources, [fact.id]) AS id
  WITH run, child, id, min(row.reasons[fact.id]) AS reason
  MATCH (source:PgFact {key: run.fact_prefix + id})
  CREATE (child)-[:DROPPED {reason: reason}]->(source)
}
RETURN count(*) AS derived
