// Derives each child from its parent, with some source facts protected, in whichever facts they lie.
// Parameters: workspace, reason, rows ({child, sources: ids}).
// Result: derived. A row that names a fact which the parent does not hold is not counted, and the
// caller then rolls back.
UNWIND $rows AS row
MATCH (run:PgRun)-[:HAS_SNAPSHOT]->(child:PgSnapshot {id: row.child, workspace: $workspace})
  -[:PARENT]->(parent)
WITH row, run, child, parent
WHERE size(row.sources) > 0 AND all(id IN row.sources WHERE EXISTS {
  (parent)-[:HOLDS]->(fact) WHERE id IN coalesce(fact.sources, [fact.id])
})
CALL {
  WITH row, child, parent
  MATCH (parent)-[held:HOLDS]->(fact)
  CREATE (child)-[:HOLDS {position: held.position, protected: coalesce(held.protected,
    CASE WHEN any(id IN coalesce(fact.sources, [fact.id]) WHERE id IN row.sources) THEN $reason END)
  }]->(fact)
}
CALL {
  WITH row, run, child
  UNWIND row.sources AS id
  MATCH (source:PgFact {key: run.fact_prefix + id})
  CREATE (child)-[:PROTECTED {reason: $reason}]->(source)
}
RETURN count(*) AS derived
