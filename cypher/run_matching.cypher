// Some runs, in no order, whose result used or omitted one of these facts, or has a score within
// bounds. Parameters: workspace, limit; facts (keys) and role; least and most (maps from the score's
// name, or empty). Result: ids, and seen, which also counts the snapshots that no run chose.
CALL {
  UNWIND CASE $role WHEN 'omitted' THEN [] ELSE $facts END AS key
  MATCH (fact:PgFact {key: key})<-[:STATES]-()<-[:SAYS]-()<-[:CHOSE]-(run)
  USING INDEX SEEK fact:PgFact(key)
  RETURN run, null AS chosen
  UNION
  UNWIND CASE $role WHEN 'used' THEN [] ELSE $facts END AS key
  MATCH (fact:PgFact {key: key})<-[:OMITTED]-(run)
  USING INDEX SEEK fact:PgFact(key)
  RETURN run, null AS chosen
  UNION
  MATCH (chosen:PgSnapshot)
  USING INDEX SEEK chosen:PgSnapshot(workspace, total)
  WHERE chosen.workspace = $workspace AND $least.total <= chosen.total <= $most.total
  RETURN head([(chosen)<-[:CHOSE]-(run) | run]) AS run, chosen
  UNION
  MATCH (chosen:PgSnapshot)
  USING INDEX SEEK chosen:PgSnapshot(workspace, fluency)
  WHERE chosen.workspace = $workspace AND $least.fluency <= chosen.fluency <= $most.fluency
  RETURN head([(chosen)<-[:CHOSE]-(run) | run]) AS run, chosen
  UNION
  MATCH (chosen:PgSnapshot)
  USING INDEX SEEK chosen:PgSnapshot(workspace, salience)
  WHERE chosen.workspace = $workspace AND $least.salience <= chosen.salience <= $most.salience
  RETURN head([(chosen)<-[:CHOSE]-(run) | run]) AS run, chosen
  UNION
  MATCH (chosen:PgSnapshot)
  USING INDEX SEEK chosen:PgSnapshot(workspace, simplicity)
  WHERE chosen.workspace = $workspace AND $least.simplicity <= chosen.simplicity <= $most.simplicity
  RETURN head([(chosen)<-[:CHOSE]-(run) | run]) AS run, chosen
  UNION
  MATCH (chosen:PgSnapshot)
  USING INDEX SEEK chosen:PgSnapshot(workspace, entity)
  WHERE chosen.workspace = $workspace AND $least.entity <= chosen.entity <= $most.entity
  RETURN head([(chosen)<-[:CHOSE]-(run) | run]) AS run, chosen
}
WITH run LIMIT $limit
RETURN collect(run.id) AS ids, count(*) AS seen
