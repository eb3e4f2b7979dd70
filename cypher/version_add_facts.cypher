// Adds source facts to a draft that has their entities.
// Parameters: workspace, version_key, facts ({subject, object: entity keys; properties}).
UNWIND $facts AS row
MATCH (subject:PgEntity {key: row.subject, workspace: $workspace})
MATCH (object:PgEntity {key: row.object, workspace: $workspace})
CREATE (subject)<-[:SUBJECT]-(fact:PgFact:PgData)-[:OBJECT]->(object)
SET fact = row.properties, fact.workspace = $workspace, fact.version_key = $version_key
