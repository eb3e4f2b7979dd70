// What made a run. Parameters: workspace, run. Result: kind, which is 'split' or null.
MATCH (run:PgRun {id: $run, workspace: $workspace})
RETURN run.kind AS kind
