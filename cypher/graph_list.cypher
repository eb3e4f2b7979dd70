// The workspace's graphs. Parameter: workspace. Result: graph, version, facts, imported.
MATCH (graph:PgGraph {workspace: $workspace})-[:HAS_VERSION]->(version)
WHERE version.number = graph.latest
RETURN graph.name AS graph, version.number AS version, version.facts AS facts,
  toString(version.created) AS imported
ORDER BY graph
