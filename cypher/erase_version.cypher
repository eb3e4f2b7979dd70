// Deletes an emptied version, and its graph if no other is left. Parameters: workspace, version_key.
MATCH (graph:PgGraph)-[:HAS_VERSION]->(version:PgVersion {key: $version_key, workspace: $workspace})
DETACH DELETE version
WITH graph WHERE NOT (graph)-[:HAS_VERSION]->()
DETACH DELETE graph
