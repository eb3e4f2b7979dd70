// A version, unless it is a draft or is being erased. Parameters: workspace, version_key.
MATCH (version:PgVersion {key: $version_key, workspace: $workspace})
WHERE version.number IS NOT NULL
RETURN version
