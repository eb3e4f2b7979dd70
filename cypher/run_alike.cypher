// The newest finished run of each content that has one. Parameters: workspace, rows ([content, a
// version's key]), same_graph (whether the run must be of that version's graph).
// Result: at (an index into rows), run.
UNWIND range(0, size($rows) - 1) AS at
MATCH (wanted:PgVersion {key: $rows[at][1], workspace: $workspace})<-[:HAS_VERSION]-(graph)
USING INDEX wanted:PgVersion(key)
WITH at, graph, $rows[at][0] AS content
CALL {
  WITH graph, content
  MATCH (run:PgRun)
  USING INDEX run:PgRun(workspace, content, finished)
  WHERE run.workspace = $workspace AND run.content = content AND run.finished IS NOT NULL
    AND EXISTS {
      (run)-[:OF]->(version)<-[:HAS_VERSION]-(owner)
      WHERE version.number IS NOT NULL AND (NOT $same_graph OR owner = graph)
    }
  RETURN run ORDER BY run.workspace DESC, run.content DESC, run.finished DESC LIMIT 1
}
RETURN at, run {.id, .version_key, .fact_prefix, .input_id} AS run
