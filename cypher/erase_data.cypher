// Deletes some of what belongs to a version. Repeat it until none is left. Relationships go first
// and are counted, since one hub can have more of them than a transaction can hold.
// Parameters: workspace, version_key, limit. Result: found.
MATCH (node:PgData {version_key: $version_key})
WHERE node.workspace = $workspace
WITH node LIMIT $limit
WITH collect(node) AS nodes
CALL {
  WITH nodes
  UNWIND nodes AS node
  MATCH (node)-[link]-()
  WITH DISTINCT link LIMIT 4 * $limit
  DELETE link
}
CALL {
  WITH nodes
  UNWIND nodes AS node
  WITH node WHERE NOT EXISTS { (node)--() }
  // An import that is still under way may link the node after that test.
  DETACH DELETE node
}
RETURN size(nodes) AS found
