// Deletes some of what belongs to a version. Repeat it until none is left.
// Parameters: workspace, version_key, limit. Result: deleted.
MATCH (node:PgData {version_key: $version_key})
WHERE node.workspace = $workspace
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS deleted
