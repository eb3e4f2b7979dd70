// A run's steps in order. Parameters: workspace, run.
// Result: step, and narrated: its snapshot, or the step itself if it was rejected.
MATCH (:PgRun {id: $run, workspace: $workspace})-[:HAS_STEP]->(step)
OPTIONAL MATCH (snapshot:PgSnapshot {id: step.snapshot})
RETURN step, coalesce(snapshot, step) AS narrated ORDER BY step.step
