// The entities of a version with this id, or with this label in any letter case.
// Parameters: workspace, key, lookup. Result: key, id, label.
CALL {
  MATCH (entity:PgEntity {key: $key, workspace: $workspace}) RETURN entity
  UNION
  MATCH (entity:PgEntity {lookup: $lookup, workspace: $workspace}) RETURN entity
}
RETURN entity.key AS key, entity.id AS id, entity.label AS label ORDER BY id
