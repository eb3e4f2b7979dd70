// Turns a graph's versions back into drafts, so that nothing reads or extends them half erased.
// Parameters: workspace, graph_key.
MATCH (graph:PgGraph {key: $graph_key, workspace: $workspace})-[:HAS_VERSION]->(version)
REMOVE graph.latest, version.number
SET version:PgDraft
WITH version
MATCH (version)<-[:OF]-(run:PgRun)
DETACH DELETE run
