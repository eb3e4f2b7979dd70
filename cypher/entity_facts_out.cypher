// The facts that have these entities as their subject.
// Parameters: workspace, keys, predicates (or null for all).
// Result: subject and object (keys; a value has none), value, fact.
CYPHER replan=skip
UNWIND $keys AS key
MATCH (entity:PgEntity {key: key, workspace: $workspace})-[fact:FACT]->(object)
USING INDEX SEEK entity:PgEntity(key)
WHERE $predicates IS NULL OR fact.predicate IN $predicates
RETURN key AS subject, object.key AS object, CASE WHEN object:PgValue THEN object.label END AS value,
  properties(fact) AS fact
