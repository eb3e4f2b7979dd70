// The entities of a version that have an id, a label or an alias.
// Parameters: workspace, id_lookup, lookup. Result: key, rank (0 by id, 1 by label, 2 by alias).
MATCH (entity:PgEntity {id_lookup: $id_lookup, workspace: $workspace})
RETURN entity.key AS key, 0 AS rank
UNION
MATCH (entity:PgEntity {lookup: $lookup, workspace: $workspace})
RETURN entity.key AS key, 1 AS rank
UNION
MATCH (:PgAlias {lookup: $lookup, workspace: $workspace})-[:NAMES]->(entity)
RETURN entity.key AS key, 2 AS rank
