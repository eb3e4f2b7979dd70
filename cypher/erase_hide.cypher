// Turns a graph's versions back into drafts, so that nothing reads or extends them half erased.
// Parameters: workspace, graph_key. Result: the key of each version.
MATCH (graph:PgGraph {key: $graph_key, workspace: $workspace})
REMOVE graph.latest
WITH graph
MATCH (graph)-[:HAS_VERSION]->(version)
REMOVE version.number
SET version:PgDraft
WITH version
CALL {
  WITH version
  MATCH (version)<-[:OF]-(run:PgRun)
  DETACH DELETE run
}
RETURN version.key AS key
