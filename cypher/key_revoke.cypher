// Revokes a key. It stays, since approvals and the audit trail name it.
// Parameters: workspace, id. Result: key.
MATCH (key:PgKey {workspace: $workspace, id: $id})
SET key.revoked = coalesce(key.revoked, datetime())
RETURN key
