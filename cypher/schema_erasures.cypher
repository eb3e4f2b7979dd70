// How many erasures the database has seen. Result: erasures.
OPTIONAL MATCH (schema:PgSchema {key: 'schema'})
RETURN coalesce(schema.erasures, 0) AS erasures
