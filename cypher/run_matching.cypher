// Some runs, in no order, whose result used or omitted one of these facts, or has a total score
// within bounds. Parameters: workspace, limit; facts (keys) and role; least and most (or null).
// Result: ids.
CALL {
  UNWIND CASE $role WHEN 'omitted' THEN [] ELSE $facts END AS key
  MATCH (fact:PgFact {key: key})<-[:STATES]-()<-[:SAYS]-()<-[:CHOSE]-(run)
  USING INDEX SEEK fact:PgFact(key)
  RETURN run
  UNION
  UNWIND CASE $role WHEN 'used' THEN [] ELSE $facts END AS key
  MATCH (fact:PgFact {key: key})<-[:OMITTED]-(run)
  USING INDEX SEEK fact:PgFact(key)
  RETURN run
  UNION
  MATCH (chosen:PgSnapshot)<-[:CHOSE]-(run)
  USING INDEX SEEK chosen:PgSnapshot(workspace, total)
  WHERE chosen.workspace = $workspace AND $least <= chosen.total <= $most
  RETURN run
}
WITH run LIMIT $limit
RETURN collect(run.id) AS ids
