// Some runs, in no order, whose result used or omitted one of these facts, or has a score within
// bounds. Parameters: workspace, limit; facts (keys) and role; least and most (maps from the score's
// name, or empty). Result: ids.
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
  WHERE chosen.workspace = $workspace AND $least.total <= chosen.total <= $most.total
  RETURN run
  UNION
  MATCH (chosen:PgSnapshot)<-[:CHOSE]-(run)
  USING INDEX SEEK chosen:PgSnapshot(workspace, fluency)
  WHERE chosen.workspace = $workspace AND $least.fluency <= chosen.fluency <= $most.fluency
  RETURN run
  UNION
  MATCH (chosen:PgSnapshot)<-[:CHOSE]-(run)
  USING INDEX SEEK chosen:PgSnapshot(workspace, salience)
  WHERE chosen.workspace = $workspace AND $least.salience <= chosen.salience <= $most.salience
  RETURN run
  UNION
  MATCH (chosen:PgSnapshot)<-[:CHOSE]-(run)
  USING INDEX SEEK chosen:PgSnapshot(workspace, simplicity)
  WHERE chosen.workspace = $workspace AND $least.simplicity <= chosen.simplicity <= $most.simplicity
  RETURN run
  UNION
  MATCH (chosen:PgSnapshot)<-[:CHOSE]-(run)
  USING INDEX SEEK chosen:PgSnapshot(workspace, entity)
  WHERE chosen.workspace = $workspace AND $least.entity <= chosen.entity <= $most.entity
  RETURN run
}
WITH run LIMIT $limit
RETURN collect(run.id) AS ids
