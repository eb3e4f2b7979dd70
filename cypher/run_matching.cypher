// Some runs, in no order, whose result used or omitted one of these facts, or has a score within
// bounds. Parameters: workspace, limit; facts (keys) and role; least_SCORE and most_SCORE (null but
// for one score; Neo4j seeks a range only between plain parameters).
// Result: ids, and seen, which also counts the snapshots that no run chose.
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
  WHERE chosen.workspace = $workspace AND $least_total <= chosen.total <= $most_total
  RETURN head([(chosen)<-[:CHOSE]-(run) | run]) AS run, chosen
  UNION
  MATCH (chosen:PgSnapshot)
  USING INDEX SEEK chosen:PgSnapshot(workspace, fluency)
  WHERE chosen.workspace = $workspace AND $least_fluency <= chosen.fluency <= $most_fluency
  RETURN head([(chosen)<-[:CHOSE]-(run) | run]) AS run, chosen
  UNION
  MATCH (chosen:PgSnapshot)
  USING INDEX SEEK chosen:PgSnapshot(workspace, salience)
  WHERE chosen.workspace = $workspace AND $least_salience <= chosen.salience <= $most_salience
  RETURN head([(chosen)<-[:CHOSE]-(run) | run]) AS run, chosen
  UNION
  MATCH (chosen:PgSnapshot)
  USING INDEX SEEK chosen:PgSnapshot(workspace, simplicity)
  WHERE chosen.workspace = $workspace AND $least_simplicity <= chosen.simplicity <= $most_simplicity
  RETURN head([(chosen)<-[:CHOSE]-(run) | run]) AS run, chosen
  UNION
  MATCH (chosen:PgSnapshot)
  USING INDEX SEEK chosen:PgSnapshot(workspace, entity)
  WHERE chosen.workspace = $workspace AND $least_entity <= chosen.entity <= $most_entity
  RETURN head([(chosen)<-[:CHOSE]-(run) | run]) AS run, chosen
}
WITH run LIMIT $limit
RETURN collect(run.id) AS ids, count(*) AS seen
