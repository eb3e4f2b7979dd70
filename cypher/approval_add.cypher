// Approves a snapshot of a finished run, once for each key. The first SET takes the run's lock,
// which keeps an erasure waiting. Parameters: workspace, snapshot, key, order. Result: id.
MATCH (run:PgRun)-[:HAS_SNAPSHOT]->(snapshot:PgSnapshot {id: $snapshot, workspace: $workspace})
MATCH (run)-[:OF]->(version)
WHERE run.finished IS NOT NULL AND version.number IS NOT NULL
SET run.finished = run.finished
MERGE (approval:PgApproval {id: snapshot.id + '/' + $key})
  ON CREATE SET approval:PgData, approval.workspace = $workspace,
    approval.version_key = version.key, approval.key = $key, approval.order = $order,
    approval.approved = datetime(), approval.compared = version.number
MERGE (snapshot)-[:HAS_APPROVAL]->(approval)
RETURN approval.id AS id
