// The source facts of a version, in file order. Parameters: workspace, version_key, limit.
// Result: fact.
MATCH (fact:PgData {version_key: $version_key})
WHERE fact:PgFact AND fact.workspace = $workspace AND fact.position IS NOT NULL
WITH fact LIMIT $limit
RETURN fact ORDER BY fact.position
