// The audit trail, newest first. Parameters: workspace, before (an entry's id), key (or null),
// subjects (any of these ids, or null), limit. Result: entry.
MATCH (entry:PgAudit)
USING INDEX SEEK entry:PgAudit(workspace, id)
WHERE entry.workspace = $workspace AND entry.id < $before
  AND ($key IS NULL OR entry.key = $key)
  AND ($subjects IS NULL OR any(each IN entry.subjects WHERE each IN $subjects))
RETURN entry ORDER BY entry.workspace DESC, entry.id DESC LIMIT $limit
