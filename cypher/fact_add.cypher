// Gives selected facts their nodes. A fact gets its node from the first run that needs it, and
// later runs of the version share that node. Parameters: workspace, facts (properties, with a key
// and a version_key). The statement that makes the runs checks those versions.
CYPHER replan=skip
UNWIND $facts AS row
MERGE (fact:PgFact {key: row.key})
  ON CREATE SET fact:PgData, fact += row, fact.workspace = $workspace
