// Adds a backup's nodes to a draft. Neo4j 5.26 can reuse a label that is a parameter for the next
// row, so each is spelt out. Parameters: workspace, version_key, nodes ({at, label, properties,
// times}). Result: at, and the node's element id.
MATCH (:PgDraft:PgVersion {key: $version_key, workspace: $workspace})
UNWIND $nodes AS row
CREATE (node:PgData)
SET node = row.properties, node.workspace = $workspace, node.version_key = $version_key,
  node.started = datetime(row.times.started), node.finished = datetime(row.times.finished),
  node.time = datetime(row.times.time), node.approved = datetime(row.times.approved)
FOREACH (_ IN CASE row.label WHEN 'PgEntity' THEN [1] END | SET node:PgEntity)
FOREACH (_ IN CASE row.label WHEN 'PgValue' THEN [1] END | SET node:PgValue)
FOREACH (_ IN CASE row.label WHEN 'PgAlias' THEN [1] END | SET node:PgAlias)
FOREACH (_ IN CASE row.label WHEN 'PgRun' THEN [1] END | SET node:PgRun)
FOREACH (_ IN CASE row.label WHEN 'PgStep' THEN [1] END | SET node:PgStep)
FOREACH (_ IN CASE row.label WHEN 'PgSnapshot' THEN [1] END | SET node:PgSnapshot)
FOREACH (_ IN CASE row.label WHEN 'PgSentence' THEN [1] END | SET node:PgSentence)
FOREACH (_ IN CASE row.label WHEN 'PgFact' THEN [1] END | SET node:PgFact)
FOREACH (_ IN CASE row.label WHEN 'PgSegment' THEN [1] END | SET node:PgSegment)
FOREACH (_ IN CASE row.label WHEN 'PgAmr' THEN [1] END | SET node:PgAmr)
FOREACH (_ IN CASE row.label WHEN 'PgAmrNode' THEN [1] END | SET node:PgAmrNode)
FOREACH (_ IN CASE row.label WHEN 'PgApproval' THEN [1] END | SET node:PgApproval)
RETURN row.at AS at, elementId(node) AS id
