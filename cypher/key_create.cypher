// Stores a key's hash. Parameters: workspace, id, hash, access.
MERGE (key:PgKey {hash: $hash})
  ON CREATE SET key.workspace = $workspace, key.id = $id, key.access = $access,
    key.created = datetime()
RETURN key
