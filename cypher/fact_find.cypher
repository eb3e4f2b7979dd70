// Some source facts that runs have selected, by their id or by the id or label of either end.
// Parameters: workspace, limit; id or entity ({name, folded, term}), the other being null. A term
// holds only the start of a name. Result: keys.
CALL {
  MATCH (fact:PgFact {workspace: $workspace, id: $id})
  USING INDEX SEEK fact:PgFact(workspace, id) RETURN fact
  UNION
  MATCH (fact:PgFact {workspace: $workspace, subject_term: $entity.term})
  USING INDEX SEEK fact:PgFact(workspace, subject_term) RETURN fact
  UNION
  MATCH (fact:PgFact {workspace: $workspace, object_term: $entity.term})
  USING INDEX SEEK fact:PgFact(workspace, object_term) RETURN fact
  UNION
  MATCH (fact:PgFact {workspace: $workspace, subject_id_term: $entity.term})
  USING INDEX SEEK fact:PgFact(workspace, subject_id_term) RETURN fact
  UNION
  MATCH (fact:PgFact {workspace: $workspace, object_id_term: $entity.term})
  USING INDEX SEEK fact:PgFact(workspace, object_id_term) RETURN fact
}
WITH fact WHERE fact.sources IS NULL AND ($entity IS NULL
  OR $entity.name IN [fact.subject_id, fact.object_id]
  OR $entity.folded IN [label IN [fact.subject, fact.object] | toLower(replace(label, '_', ' '))])
WITH fact LIMIT $limit
RETURN collect(fact.key) AS keys
