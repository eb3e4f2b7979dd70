// Notes that a migration is complete. Parameter: version.
MERGE (schema:PgSchema {key: 'schema'})
SET schema.version = CASE WHEN schema.version > $version THEN schema.version ELSE $version END
