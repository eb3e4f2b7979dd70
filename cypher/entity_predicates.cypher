// The predicates of the facts that have these entities as their subject.
// Parameters: workspace, keys. Result: predicate.
UNWIND $keys AS key
MATCH (entity:PgEntity {key: key, workspace: $workspace})-[fact:FACT]->()
USING INDEX SEEK entity:PgEntity(key)
RETURN DISTINCT fact.predicate AS predicate
