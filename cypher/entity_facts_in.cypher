// The facts that have these entities as their object. Parameters: workspace, keys.
// Result: as entity_facts_out.
UNWIND $keys AS key
MATCH (:PgEntity {key: key, workspace: $workspace})<-[fact:FACT]-(subject)
RETURN subject.key AS subject, key AS object, null AS value, properties(fact) AS fact
