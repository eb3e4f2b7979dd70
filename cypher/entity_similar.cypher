// The ids, labels and aliases of a version that share the most fragments with a name.
// Parameters: workspace, version_key, fragments (in lower case), limit. Result: name, label.
MATCH (node:PgData {version_key: $version_key})
WHERE node.workspace = $workspace AND (node:PgEntity OR node:PgAlias)
UNWIND [node.label] + CASE WHEN node.id <> node.label THEN [node.id] ELSE [] END AS name
WITH node, name, toLower(name) AS folded
WITH node, name, size([fragment IN $fragments WHERE folded CONTAINS fragment]) AS shared
WHERE shared > 0
WITH node, name ORDER BY shared DESC, size(name), name LIMIT $limit
OPTIONAL MATCH (node)-[:NAMES]->(entity)
RETURN name, coalesce(entity.label, node.label) AS label
