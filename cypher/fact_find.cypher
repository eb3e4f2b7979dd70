// The source facts that runs have selected, by their id or by the id or label of either end.
// Parameters: workspace, id and term (either may be null). Result: key, and ends: the names that
// the term was made from, since it holds only their start.
CALL {
  MATCH (fact:PgFact {workspace: $workspace, id: $id}) RETURN fact
  UNION
  MATCH (fact:PgFact {workspace: $workspace, subject_term: $term}) RETURN fact
  UNION
  MATCH (fact:PgFact {workspace: $workspace, object_term: $term}) RETURN fact
  UNION
  MATCH (fact:PgFact {workspace: $workspace, subject_id_term: $term}) RETURN fact
  UNION
  MATCH (fact:PgFact {workspace: $workspace, object_id_term: $term}) RETURN fact
}
WITH fact WHERE fact.sources IS NULL
RETURN fact.key AS key, [fact.subject, fact.object, fact.subject_id, fact.object_id] AS ends
