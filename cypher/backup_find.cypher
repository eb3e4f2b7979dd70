// The nodes with these keys that a restore has made already. Parameters: workspace, entities, facts
// and version_key. Result: key, and the node's element id.
CALL {
  UNWIND $entities AS key MATCH (node:PgEntity {key: key}) USING INDEX SEEK node:PgEntity(key)
  RETURN node
  UNION ALL
  UNWIND $facts AS key MATCH (node:PgFact {key: key}) USING INDEX SEEK node:PgFact(key)
  RETURN node
  UNION ALL
  MATCH (node:PgVersion {key: $version_key}) RETURN node
}
WITH node WHERE node.workspace = $workspace
RETURN node.key AS key, elementId(node) AS id
