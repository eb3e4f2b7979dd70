// The facts that name an entity, and those about its objects, where conditions are found.
// Parameters: workspace, key, limit. Result: fact, direct (whether it names the entity).
MATCH (entity:PgEntity {key: $key, workspace: $workspace})
CALL {
  WITH entity
  MATCH (entity)<-[:SUBJECT|OBJECT]-(fact) RETURN fact
  UNION
  WITH entity
  MATCH (entity)<-[:SUBJECT]-()-[:OBJECT]->()<-[:SUBJECT]-(fact) RETURN fact
}
WITH entity, fact LIMIT $limit
RETURN fact, entity.id IN [fact.subject_id, fact.object_id] AS direct ORDER BY fact.position
