// Which of these versions are not their graph's first. Parameters: workspace, keys. Result: key.
UNWIND $keys AS key
MATCH (version:PgVersion {key: key, workspace: $workspace})
USING INDEX SEEK version:PgVersion(key)
WHERE version.number > 1
RETURN key
