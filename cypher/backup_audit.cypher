// The whole audit trail. Parameter: workspace. Result: entry.
MATCH (entry:PgAudit)
WHERE entry.workspace = $workspace AND entry.id IS NOT NULL
RETURN entry
