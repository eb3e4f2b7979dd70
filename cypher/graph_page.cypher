// The graphs whose names come after one, and hold some letters. Parameters: workspace, after,
// search, limit. Result: graph, version.
MATCH (graph:PgGraph)
WHERE graph.workspace = $workspace AND graph.name > $after AND graph.latest > 0
  AND toLower(graph.name) CONTAINS toLower($search)
WITH graph ORDER BY graph.workspace, graph.name LIMIT $limit
MATCH (graph)-[:HAS_VERSION]->(version)
WHERE version.number = graph.latest
RETURN graph.name AS graph, version {.key, .number, .facts, .entities, .created} AS version
ORDER BY graph
