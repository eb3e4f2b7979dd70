// A graph's versions, drafts included. Parameters: workspace, graph_key. Result: key.
MATCH (:PgGraph {key: $graph_key, workspace: $workspace})-[:HAS_VERSION]->(version)
RETURN version.key AS key
