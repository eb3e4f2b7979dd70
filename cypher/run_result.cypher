// What a run chose. Parameters: workspace, run.
// Result: run, chosen (null while unfinished), original_text, omitted ([{fact, reason}]).
MATCH (run:PgRun {id: $run, workspace: $workspace})-[:HAS_SNAPSHOT]->(first {step: 0})
OPTIONAL MATCH (run)-[:CHOSE]->(chosen)
RETURN run, chosen, first.text AS original_text, COLLECT {
  MATCH (run)-[omitted:OMITTED]->(fact)
  RETURN {fact: fact, reason: omitted.reason} ORDER BY omitted.position
} AS omitted
