// The entities of a version with some letters in an id, a label or an alias. Whole names rank
// first, then openings. Parameters: workspace, version_key, search, rank and number (of the last
// one that was given), limit. Result: key, rank, number.
MATCH (node:PgData {version_key: $version_key})
USING INDEX SEEK node:PgData(version_key)
WHERE node.workspace = $workspace AND (node:PgEntity OR node:PgAlias)
WITH node, toLower($search) AS wanted
UNWIND [node.label, node.id] AS name
WITH node, wanted, toLower(name) AS name WHERE name CONTAINS wanted
OPTIONAL MATCH (node)-[:NAMES]->(named)
WITH coalesce(named.key, node.key) AS key,
  min(CASE WHEN name = wanted THEN 0 WHEN name STARTS WITH wanted THEN 1 ELSE 2 END) AS rank
WITH key, rank, toInteger(substring(key, size($version_key) + 1)) AS number
WHERE rank > $rank OR (rank = $rank AND number > $number)
RETURN key, rank, number ORDER BY rank, number LIMIT $limit
