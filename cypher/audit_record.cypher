// Records a request, or completes its record. The graph that it named, or that its runs are of, is
// noted by the random key of a version, which says nothing once the graph is erased.
// Parameters: workspace, id, properties, subjects (ids), graph_keys.
MERGE (entry:PgAudit {id: $id})
  ON CREATE SET entry.workspace = $workspace, entry.time = datetime(), entry.subjects = []
WITH entry, entry.subjects + $subjects + COLLECT {
  UNWIND $graph_keys AS graph_key
  MATCH (graph:PgGraph {key: graph_key})-[:HAS_VERSION]->(version)
  WHERE version.number = graph.latest
  RETURN version.key
} + COLLECT {
  UNWIND $subjects AS subject
  MATCH (run:PgRun {id: head(split(subject, '.'))})
  USING INDEX SEEK run:PgRun(id)
  WHERE run.workspace = $workspace
  RETURN run.version_key
} AS subjects
SET entry += $properties, entry.subjects = COLLECT { UNWIND subjects AS each RETURN DISTINCT each }
