// The version of the graph that a run is of. Parameters: workspace, run. Result: version.
MATCH (:PgRun {id: $run, workspace: $workspace})-[:OF]->(version)
WHERE version.number IS NOT NULL
RETURN version
