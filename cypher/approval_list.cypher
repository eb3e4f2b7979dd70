// Approvals, newest first. With `stale`, it passes over only those known to be otherwise.
// Parameters: workspace, before (an order), graph_key and stale (each may be null), limit.
// Result: id, order.
MATCH (approval:PgApproval)
USING INDEX SEEK approval:PgApproval(workspace, order)
WHERE approval.workspace = $workspace AND approval.order < $before AND EXISTS {
  (approval)<-[:HAS_APPROVAL]-()<-[:HAS_SNAPSHOT]-()-[:OF]->()<-[:HAS_VERSION]-(graph)
  WHERE graph.latest IS NOT NULL AND ($graph_key IS NULL OR graph.key = $graph_key) AND (
    $stale IS NULL OR approval.compared <> graph.latest OR (approval.changes IS NOT NULL) = $stale)
}
RETURN approval.id AS id, approval.order AS order
ORDER BY approval.workspace DESC, approval.order DESC LIMIT $limit
