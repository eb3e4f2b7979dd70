// Records proposals, accepted or not. Parameters: workspace, steps ({run, properties}).
// Result: recorded.
UNWIND $steps AS row
MATCH (run:PgRun {id: row.run, workspace: $workspace})
CREATE (run)-[:HAS_STEP]->(step:PgStep:PgData)
SET step = row.properties, step.workspace = $workspace, step.version_key = run.version_key
RETURN count(*) AS recorded
