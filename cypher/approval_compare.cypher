// Remembers how the topic of an approved text differs in a later version. Versions never change,
// so this is worked out once for each. Parameters: workspace, id, compared, changes (JSON or null).
MATCH (approval:PgApproval {id: $id, workspace: $workspace})
SET approval.compared = $compared, approval.changes = $changes
