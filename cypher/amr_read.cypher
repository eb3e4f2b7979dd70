// The AMR graphs of some source sentences. Parameters: workspace, segments (keys).
// Result: segment, amr, top, nodes, and edges ([{source, target, role}], the ends by position).
UNWIND $segments AS segment
MATCH (:PgSegment {key: segment, workspace: $workspace})-[:PARSED_AS]->(amr)-[:TOP]->(top)
RETURN segment, amr, top.variable AS top,
  COLLECT { MATCH (amr)-[:HAS_NODE]->(node) RETURN node ORDER BY node.position } AS nodes,
  COLLECT {
    MATCH (amr)-[:HAS_NODE]->(source)-[role:ROLE]->(target)
    RETURN {source: source.position, target: target.position, role: properties(role)}
    ORDER BY role.position
  } AS edges
