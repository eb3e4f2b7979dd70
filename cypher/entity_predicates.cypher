// The predicates of the facts that have these entities as their subject.
// Parameters: workspace, keys. Result: predicate.
UNWIND $keys AS key
MATCH (:PgEntity {key: key, workspace: $workspace})-[fact:FACT]->()
RETURN DISTINCT fact.predicate AS predicate
