// A graph's versions, drafts included. Parameters: workspace, graph_key. Result: key.
MATCH (graph:PgGraph {key: $graph_key, workspace: $workspace})-[:HAS_VERSION]->(version)
USING INDEX SEEK graph:PgGraph(key)
RETURN version.key AS key
