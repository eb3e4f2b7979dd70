// The nodes of a version that no run leads to: its entities, and facts that only a summary names.
// Parameters: workspace, version_key. Result: node.
MATCH (node:PgData {version_key: $version_key})
WHERE node.workspace = $workspace AND (node:PgEntity OR (node:PgFact AND NOT EXISTS { (node)--() }))
RETURN node
