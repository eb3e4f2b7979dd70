// The key that has a hash, unless it is revoked. It tells the workspace. Parameter: hash.
MATCH (key:PgKey {hash: $hash})
WHERE key.revoked IS NULL
RETURN key
