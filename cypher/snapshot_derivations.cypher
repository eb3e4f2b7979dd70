// How each derived fact of a snapshot was made, back to the source facts.
// Parameters: workspace, id. Result: fact, operands.
MATCH (:PgSnapshot {id: $id, workspace: $workspace})-[:HOLDS]->()-[:DERIVED_FROM*0..]->(fact)
WHERE fact.operation IS NOT NULL
WITH DISTINCT fact
RETURN fact, [(fact)-[:DERIVED_FROM]->(operand) | operand] AS operands
