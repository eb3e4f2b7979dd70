// The entities with these ids, in one part of a version. Parameters: workspace, id_lookups, part.
// Result: key.
UNWIND $id_lookups AS id_lookup
MATCH (entity:PgEntity {id_lookup: id_lookup, workspace: $workspace, part: $part})
USING INDEX SEEK entity:PgEntity(id_lookup)
RETURN entity.key AS key
