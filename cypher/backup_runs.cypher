// The runs of a version. Parameters: workspace, version_key. Result: id, finished.
MATCH (:PgVersion {key: $version_key, workspace: $workspace})<-[:OF]-(run:PgRun)
RETURN run.id AS id, run.finished IS NOT NULL AS finished ORDER BY finished, run.started
