// Records a request, or completes its record. A graph is noted by the random key of its latest
// version, which says nothing once the graph is erased.
// Parameters: workspace, id, properties, subjects (ids), graph_keys.
MERGE (entry:PgAudit {id: $id})
  ON CREATE SET entry.workspace = $workspace, entry.time = datetime(), entry.subjects = []
WITH entry, $subjects + COLLECT {
  UNWIND $graph_keys AS graph_key
  MATCH (graph:PgGraph {key: graph_key})-[:HAS_VERSION]->(version)
  WHERE version.number = graph.latest
  RETURN version.key
} AS subjects
SET entry += $properties,
  entry.subjects = entry.subjects + [each IN subjects WHERE NOT each IN entry.subjects]
