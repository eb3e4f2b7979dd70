// Gives the nodes that run_copy made the sentences and relationships of their originals. Those that
// led to a source fact lead to the same fact in the copy's version, which has its own place.
// Parameters: workspace, runs ({id, origin}).
CYPHER replan=skip
UNWIND $runs AS row
MATCH (origin:PgRun {id: row.origin, workspace: $workspace})
USING INDEX SEEK origin:PgRun(id)
MATCH (run:PgRun {id: row.id, workspace: $workspace})
USING INDEX SEEK run:PgRun(id)
CALL {
  WITH origin, run
  MATCH (origin)-[link:OMITTED]->(known)
  MATCH (fact:PgFact {key: run.fact_prefix + known.id})
  USING INDEX SEEK fact:PgFact(key)
  CREATE (run)-[:OMITTED {position: link.position, reason: link.reason}]->(fact)
}
WITH origin, run
MATCH (run)-[:HAS_SNAPSHOT]->(new)
MATCH (old:PgSnapshot {id: origin.id + '.' + toString(new.step)})
USING INDEX SEEK old:PgSnapshot(id)
FOREACH (_ IN [(origin)-[:CHOSE]->(old) | 1] | CREATE (run)-[:CHOSE]->(new))
WITH run, old, new
CALL {
  WITH run, old, new
  MATCH (old)-[:PARENT]->(known)
  MATCH (parent:PgSnapshot {id: run.id + '.' + toString(known.step)})
  USING INDEX SEEK parent:PgSnapshot(id)
  CREATE (new)-[:PARENT]->(parent)
}
CALL {
  WITH run, old, new
  MATCH (old)-[link:HOLDS|DROPPED]->(known)
  MATCH (fact:PgFact {
    key: CASE WHEN known.operation IS NULL THEN run.fact_prefix ELSE run.id + '/' END + known.id})
  USING INDEX SEEK fact:PgFact(key)
  FOREACH (_ IN CASE type(link) WHEN 'HOLDS' THEN [1] END |
    CREATE (new)-[:HOLDS {position: link.position, protected: link.protected}]->(fact))
  FOREACH (_ IN CASE type(link) WHEN 'DROPPED' THEN [1] END |
    CREATE (new)-[:DROPPED {reason: link.reason}]->(fact))
  // A derived fact's id starts with the step that made it.
  WITH run, new, known, fact WHERE known.id STARTS WITH 'd' + toString(new.step) + '.'
  MATCH (known)-[:DERIVED_FROM]->(used)
  MATCH (operand:PgFact {
    key: CASE WHEN used.operation IS NULL THEN run.fact_prefix ELSE run.id + '/' END + used.id})
  USING INDEX SEEK operand:PgFact(key)
  CREATE (fact)-[:DERIVED_FROM]->(operand)
}
CALL {
  WITH run, old, new
  MATCH (old)-[:SAYS]->(said)
  CREATE (new)-[:SAYS]->(sentence:PgSentence:PgData)
  SET sentence = said {.*, version_key: run.version_key}
  WITH run, said, sentence
  MATCH (said)-[link:STATES]->(known)
  MATCH (fact:PgFact {key: run.fact_prefix + known.id})
  USING INDEX SEEK fact:PgFact(key)
  CREATE (sentence)-[:STATES {position: link.position}]->(fact)
}
