// Gives source sentences their AMR graphs. An edge names its ends by their place in `nodes`, which
// has the constants too, so a variable means nothing outside its own graph.
// Parameters: workspace, graphs ({segment, properties, top, nodes: [properties],
// edges: [{source, target, properties}]}). Result: added.
// The first SET takes the run's lock, under which a backup reads the run.
CYPHER replan=skip
UNWIND $graphs AS row
MATCH (segment:PgSegment {key: row.segment, workspace: $workspace})
USING INDEX SEEK segment:PgSegment(key)
MATCH (run:PgRun {id: split(row.segment, '/')[0]})
USING INDEX SEEK run:PgRun(id)
SET run.seed = run.seed
CREATE (segment)-[:PARSED_AS]->(amr:PgAmr:PgData)
SET amr = row.properties, amr.workspace = $workspace, amr.version_key = segment.version_key
WITH row, amr
CALL {
  WITH row, amr
  UNWIND row.nodes AS properties
  CREATE (amr)-[:HAS_NODE]->(node:PgAmrNode:PgData)
  SET node = properties, node.workspace = $workspace, node.version_key = amr.version_key
  WITH node ORDER BY node.position
  RETURN collect(node) AS nodes
}
CALL {
  WITH row, nodes
  UNWIND row.edges AS edge
  WITH edge, nodes[edge.source] AS source, nodes[edge.target] AS target
  CREATE (source)-[role:ROLE]->(target)
  SET role = edge.properties
}
WITH amr, nodes[row.top] AS top
CREATE (amr)-[:TOP]->(top)
RETURN count(*) AS added
