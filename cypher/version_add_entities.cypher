// Adds entities to a draft. Parameters: workspace, version_key, entities (maps of properties).
MATCH (:PgVersion {key: $version_key, workspace: $workspace})
UNWIND $entities AS properties
CREATE (entity:PgEntity:PgData)
SET entity = properties, entity.workspace = $workspace, entity.version_key = $version_key
