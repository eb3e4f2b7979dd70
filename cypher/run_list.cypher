// Runs, newest first, in the order of their index. run_search has the same filters and result.
// Parameters: workspace, limit; since and until (nanoseconds); before (the id at which a page of
// runs that started at `until` ended); kind, profile, score, least and most (each may be null).
// Result: run, graph, version, moment (its start in nanoseconds), started, finished, chosen.
MATCH (run:PgRun)
USING INDEX run:PgRun(workspace, started)
WHERE run.workspace = $workspace
  AND run.started > datetime.fromepoch($since / 1000000000 - 1, 0)
  AND run.started < datetime.fromepoch($until / 1000000000, $until % 1000000000) + duration('PT0.001S')
  AND $since <= run.started.epochSeconds * 1000000000 + run.started.nanosecond
  AND [run.started.epochSeconds * 1000000000 + run.started.nanosecond, run.id] < [$until, $before]
  AND ($kind IS NULL OR coalesce(run.kind, 'simplify') = $kind)
  AND ($profile IS NULL OR run.profile = $profile)
  AND ($score IS NULL OR EXISTS { (run)-[:CHOSE]->(chosen) WHERE $least <= chosen[$score] <= $most })
  AND EXISTS { (run)-[:OF]->(version) WHERE version.number IS NOT NULL }
WITH run ORDER BY run.workspace DESC, run.started DESC, run.id DESC LIMIT $limit
MATCH (run)-[:OF]->(version)<-[:HAS_VERSION]-(graph)
OPTIONAL MATCH (run)-[:CHOSE]->(chosen)
RETURN run {.id, .kind, .about, .profile, .search, .seed}, graph.name AS graph,
  version.number AS version, run.started.epochSeconds * 1000000000 + run.started.nanosecond AS moment,
  toString(run.started) AS started, toString(run.finished) AS finished, chosen
ORDER BY moment DESC, run.id DESC
