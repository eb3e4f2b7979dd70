// The facts that have these entities as their object. Parameters: workspace, keys.
// Result: as entity_facts_out.
CYPHER replan=skip
UNWIND $keys AS key
MATCH (entity:PgEntity {key: key, workspace: $workspace})<-[fact:FACT]-(subject)
USING INDEX SEEK entity:PgEntity(key)
RETURN subject.key AS subject, key AS object, null AS value, properties(fact) AS fact
