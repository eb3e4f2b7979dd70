// A graph's versions, drafts included. Parameters: workspace, graph_key.
// Result: key, number (null for a draft), abandoned (a draft of over a day).
MATCH (:PgGraph {key: $graph_key, workspace: $workspace})-[:HAS_VERSION]->(version)
RETURN version.key AS key, version.number AS number,
  version.number IS NULL AND version.created < datetime() - duration('P1D') AS abandoned
