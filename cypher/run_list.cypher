// Runs, newest first. Parameters: workspace, graph_key (or null), limit.
// Result: run, graph, version, about, profile, search, seed, started, finished, text.
MATCH (run:PgRun {workspace: $workspace})-[:OF]->(version)<-[:HAS_VERSION]-(graph)
WHERE run.started IS NOT NULL AND ($graph_key IS NULL OR graph.key = $graph_key)
WITH run, version, graph ORDER BY run.started DESC LIMIT $limit
OPTIONAL MATCH (run)-[:CHOSE]->(snapshot)
WITH run, version, graph, snapshot ORDER BY run.started DESC
RETURN run.id AS run, graph.name AS graph, version.number AS version, run.about AS about,
  run.profile AS profile, run.search AS search, run.seed AS seed,
  toString(run.started) AS started, toString(run.finished) AS finished, snapshot.text AS text
