// A split run's snapshot, by its own id or as the one that a run chose. Parameters: workspace, id.
// Result: snapshot, parent (an id), and lineages: each sentence in order, followed by those that it
// was made from.
CALL {
  MATCH (snapshot:PgSnapshot {id: $id, workspace: $workspace}) RETURN snapshot
  UNION
  MATCH (:PgRun {id: $id, workspace: $workspace})-[:CHOSE]->(snapshot) RETURN snapshot
}
WITH snapshot WHERE snapshot.kind = 'split'
RETURN snapshot, head([(snapshot)-[:PARENT]->(parent) | parent.id]) AS parent, COLLECT {
  MATCH (snapshot)-[:CONTAINS]->(segment)
  MATCH lineage = (segment)-[:MADE_FROM*0..]->(source) WHERE size(source.path) = 1
  RETURN nodes(lineage) ORDER BY segment.path
} AS lineages
