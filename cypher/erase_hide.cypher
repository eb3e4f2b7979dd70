// Turns a graph's versions back into drafts, so that nothing reads or extends them half erased.
// `erased` keeps an import or a restore that is under way from publishing what is left of its own.
// Parameters: workspace, graph_key. Result: the key of each version.
MATCH (graph:PgGraph {key: $graph_key, workspace: $workspace})
REMOVE graph.latest
WITH graph
MATCH (graph)-[:HAS_VERSION]->(version)
REMOVE version.number
SET version:PgDraft, version.erased = true
WITH version
CALL {
  WITH version
  MATCH (version)<-[:OF]-(run:PgRun)
  DETACH DELETE run
}
RETURN version.key AS key
