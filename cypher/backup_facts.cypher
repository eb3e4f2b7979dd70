// The imported facts and aliases of a version. Parameters: workspace, version_key.
// Result: type, properties, and the two ends: each an entity's key, or else the node itself.
MATCH (source:PgData {version_key: $version_key})-[link:FACT|NAMES]->(target:PgData)
USING INDEX SEEK source:PgData(version_key)
WHERE source.workspace = $workspace
RETURN type(link) AS type, properties(link) AS properties,
  coalesce(source.key, source) AS source, coalesce(target.key, target) AS target
