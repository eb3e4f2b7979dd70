// The newest finished run of each content that has one. Parameters: workspace, contents.
// Result: content, run.
UNWIND $contents AS content
CALL {
  WITH content
  MATCH (run:PgRun)
  USING INDEX SEEK run:PgRun(workspace, content, finished)
  WHERE run.workspace = $workspace AND run.content = content AND run.finished IS NOT NULL
    AND EXISTS { (run)-[:OF]->(version) WHERE version.number IS NOT NULL }
  RETURN run ORDER BY run.workspace DESC, run.content DESC, run.finished DESC LIMIT 1
}
RETURN content, run {.id, .version_key, .fact_prefix, .input_id} AS run
