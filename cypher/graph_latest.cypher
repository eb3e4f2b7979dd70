// A graph's latest version, if it has one. Parameters: workspace, graph_key. Result: version.
MATCH (graph:PgGraph {key: $graph_key, workspace: $workspace})-[:HAS_VERSION]->(version)
WHERE version.number = graph.latest
RETURN version
