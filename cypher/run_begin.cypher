// Creates runs, each with a first snapshot that holds the facts of its topic. A fact gets its node
// from the first run that needs it, and later runs of the version share that node.
// Parameters: workspace, settings, runs ({id, version_key, about, input_id, task, snapshot,
// fact_prefix, facts: [{properties, position, protected}], set_aside: [{properties, position,
// reason}]}). A fact that is set aside has no reason if a summary names it.
// Result: held, a count of facts.
UNWIND $runs AS row
MATCH (version:PgVersion {key: row.version_key, workspace: $workspace})
WHERE version.number IS NOT NULL
CREATE (version)<-[:OF]-(run:PgRun:PgData)-[:HAS_SNAPSHOT]->(snapshot:PgSnapshot:PgData)
SET run = $settings, run.id = row.id, run.workspace = $workspace, run.version_key = version.key,
  run.about = row.about, run.input_id = row.input_id, run.task = row.task,
  run.fact_prefix = row.fact_prefix, run.started = datetime.realtime(),
  snapshot = {id: row.snapshot, workspace: $workspace, version_key: version.key, run: row.id,
    step: 0, operation: 'start', signature: run.signature}
FOREACH (aside IN row.set_aside |
  MERGE (fact:PgFact {key: run.fact_prefix + aside.properties.id})
    ON CREATE SET fact:PgData, fact += aside.properties, fact.workspace = $workspace,
      fact.version_key = run.version_key
  FOREACH (reason IN [each IN [aside.reason] WHERE each IS NOT NULL] |
    CREATE (run)-[:OMITTED {position: aside.position, reason: reason}]->(fact)))
WITH run, snapshot, row.facts AS members
UNWIND members AS member
MERGE (fact:PgFact {key: run.fact_prefix + member.properties.id})
  ON CREATE SET fact:PgData, fact += member.properties, fact.workspace = $workspace,
    fact.version_key = run.version_key
CREATE (snapshot)-[:HOLDS {position: member.position, protected: member.protected}]->(fact)
RETURN count(*) AS held
