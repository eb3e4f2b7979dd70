// Adds what is known of a draft's entities only once the whole source has been read.
// Parameters: workspace, version_key, entities ([number, properties, aliases: [[name, lookup]]]).
UNWIND $entities AS row
MATCH (entity:PgEntity {key: $version_key + '/' + toString(row[0]), workspace: $workspace})
USING INDEX SEEK entity:PgEntity(key)
SET entity += row[1]
FOREACH (alias IN row[2] |
  CREATE (entity)<-[:NAMES]-(:PgAlias:PgData {workspace: $workspace, version_key: $version_key,
    label: alias[0], lookup: alias[1]}))
