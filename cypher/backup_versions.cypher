// Every published version, or the one with a key. Parameters: workspace, only (or null).
// Result: graph (its name), version.
CALL {
  UNWIND CASE WHEN $only IS NULL THEN [1] END AS _
  MATCH (:PgGraph {workspace: $workspace})-[:HAS_VERSION]->(version) RETURN version
  UNION
  MATCH (version:PgVersion {key: $only, workspace: $workspace}) RETURN version
}
MATCH (graph)-[:HAS_VERSION]->(version)
WHERE version.number IS NOT NULL
RETURN graph.name AS graph, version ORDER BY graph, version.number
