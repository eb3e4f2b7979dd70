// The last migration that was applied, or 0. Result: version.
OPTIONAL MATCH (schema:PgSchema {key: 'schema'})
RETURN coalesce(schema.version, 0) AS version
