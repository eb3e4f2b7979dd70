// The latest version of each name that texts are split under. A new name gets one with no facts,
// so that its runs are listed and erased as any graph's are. The first SET takes the lock.
// Parameters: workspace, names ({graph_key, name, version_key}). Result: graph_key, key.
UNWIND $names AS row
MERGE (graph:PgGraph {key: row.graph_key})
  ON CREATE SET graph.workspace = $workspace, graph.name = row.name
SET graph.latest = coalesce(graph.latest, 0)
WITH row, graph
OPTIONAL MATCH (graph)-[:HAS_VERSION]->(known {number: graph.latest})
FOREACH (_ IN CASE WHEN known IS NULL THEN [1] ELSE [] END |
  SET graph.latest = graph.latest + 1
  CREATE (graph)-[:HAS_VERSION]->(:PgVersion {key: row.version_key, workspace: $workspace,
    number: graph.latest, created: datetime(), digest: '', facts: 0, entities: 0, records: [],
    ids: []}))
RETURN row.graph_key AS graph_key, coalesce(known.key, row.version_key) AS key
