// Derives each child from its parent with some facts put back: source facts, or the operands of
// derived facts that are undone. A condition that no run has selected gets its node here.
// Parameters: workspace, rows ({child, gone: the undone ids, order: all the child's ids,
// facts: [{properties, derived, protected}]}).
// Result: derived. A row is not counted if it names a stale fact or one that is held already, or
// would lose a source fact or a protection, and the caller then rolls back.
UNWIND $rows AS row
MATCH (run:PgRun)-[:HAS_SNAPSHOT]->(child:PgSnapshot {id: row.child, workspace: $workspace})
  -[:PARENT]->(parent)
FOREACH (back IN [each IN row.facts WHERE NOT each.derived] |
  MERGE (fact:PgFact {key: run.fact_prefix + back.properties.id})
    ON CREATE SET fact:PgData, fact += back.properties, fact.workspace = $workspace,
      fact.version_key = run.version_key)
WITH row, child, parent, run, COLLECT {
  UNWIND row.facts AS back
  MATCH (fact:PgFact {
    key: CASE WHEN back.derived THEN run.id + '/' ELSE run.fact_prefix END + back.properties.id})
  RETURN {fact: fact, protected: back.protected}
} AS restored, COLLECT {
  MATCH (parent)-[held:HOLDS]->(fact) RETURN {fact: fact, protected: held.protected}
} AS before
WITH row, child, run, restored, [each IN before WHERE each.fact.id IN row.gone] AS undone,
  [each IN before WHERE NOT each.fact.id IN row.gone] + restored AS members
WHERE size(restored) = size(row.facts) AND size(undone) = size(row.gone)
  AND size(members) = size(row.order)
  AND all(old IN undone WHERE all(id IN coalesce(old.fact.sources, [old.fact.id]) WHERE
    any(new IN members WHERE id IN coalesce(new.fact.sources, [new.fact.id])))
    AND (old.protected IS NULL OR any(new IN restored WHERE new.protected IS NOT NULL)))
CALL {
  WITH row, child, members
  UNWIND members AS member
  WITH child, member.fact AS fact, member.protected AS protected,
    head([at IN range(0, size(row.order) - 1) WHERE row.order[at] = member.fact.id]) AS position
  CREATE (child)-[:HOLDS {position: position, protected: protected}]->(fact)
}
CALL {
  WITH row, child, restored
  UNWIND restored AS member
  WITH child, member.fact AS fact, member.protected AS reason
  WHERE size(row.gone) = 0 AND reason IS NOT NULL
  CREATE (child)-[:PROTECTED {reason: reason}]->(fact)
}
RETURN count(*) AS derived
