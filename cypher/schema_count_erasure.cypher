// Notes that a graph was erased.
MATCH (schema:PgSchema {key: 'schema'})
SET schema.erasures = coalesce(schema.erasures, 0) + 1
