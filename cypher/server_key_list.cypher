// For the operator: the keys of one workspace or of all, oldest first. Parameter: only (or null).
MATCH (key:PgKey)
WHERE $only IS NULL OR key.workspace = $only
RETURN key ORDER BY key.created, key.id
