// As run_list, but it starts from a graph, or from source facts that a run's result used or omitted.
// Parameters: those of run_list; graph_key, facts (keys) and role (each may be null, but not both of
// the first two). Result: as run_list.
CALL {
  MATCH (:PgGraph {key: $graph_key, workspace: $workspace})-[:HAS_VERSION]->()<-[:OF]-(run)
  WHERE $facts IS NULL
  RETURN run
  UNION
  UNWIND CASE $role WHEN 'omitted' THEN [] ELSE $facts END AS key
  MATCH (:PgFact {key: key})<-[:STATES]-()<-[:SAYS]-()<-[:CHOSE]-(run)
  RETURN run
  UNION
  UNWIND CASE $role WHEN 'used' THEN [] ELSE $facts END AS key
  MATCH (:PgFact {key: key})<-[:OMITTED]-(run)
  WHERE run.finished IS NOT NULL
  RETURN run
}
WITH run, run.started.epochSeconds * 1000000000 + run.started.nanosecond AS moment
WHERE run.workspace = $workspace AND $since <= moment AND [moment, run.id] < [$until, $before]
  AND ($kind IS NULL OR coalesce(run.kind, 'simplify') = $kind)
  AND ($profile IS NULL OR run.profile = $profile)
  AND ($score IS NULL OR EXISTS { (run)-[:CHOSE]->(chosen) WHERE $least <= chosen[$score] <= $most })
MATCH (run)-[:OF]->(version)<-[:HAS_VERSION]-(graph)
WHERE version.number IS NOT NULL AND ($graph_key IS NULL OR graph.key = $graph_key)
WITH run, moment, version, graph ORDER BY moment DESC, run.id DESC LIMIT $limit
OPTIONAL MATCH (run)-[:CHOSE]->(chosen)
RETURN run {.id, .kind, .about, .profile, .search, .seed}, graph.name AS graph,
  version.number AS version, moment, toString(run.started) AS started,
  toString(run.finished) AS finished, chosen
ORDER BY moment DESC, run.id DESC
