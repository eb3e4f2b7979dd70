// Records proposals, accepted or not. Parameters: workspace, steps ({run, properties}).
// Result: recorded. The first SET takes the run's lock, under which a backup reads the run.
CYPHER replan=skip
UNWIND $steps AS row
MATCH (run:PgRun {id: row.run, workspace: $workspace})
USING INDEX SEEK run:PgRun(id)
SET run.seed = run.seed
CREATE (run)-[:HAS_STEP]->(step:PgStep:PgData)
SET step = row.properties, step.workspace = $workspace, step.version_key = run.version_key
RETURN count(*) AS recorded
