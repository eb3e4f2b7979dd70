// Approvals by their ids, or those of a snapshot, newest first. Parameters: workspace, ids,
// snapshot (or null). Result: approval, snapshot (an id), text, run, graph, version, latest.
CALL {
  UNWIND $ids AS id
  MATCH (approval:PgApproval {id: id, workspace: $workspace}) RETURN approval
  UNION
  MATCH (:PgSnapshot {id: $snapshot, workspace: $workspace})-[:HAS_APPROVAL]->(approval)
  RETURN approval
}
MATCH (approval)<-[:HAS_APPROVAL]-(snapshot)<-[:HAS_SNAPSHOT]-(run)-[:OF]->(version)
  <-[:HAS_VERSION]-(graph)
WHERE graph.latest IS NOT NULL
RETURN approval, snapshot.id AS snapshot, snapshot.text AS text, run {.id, .kind, .about} AS run,
  graph.name AS graph, version.number AS version, graph.latest AS latest
ORDER BY approval.order DESC
