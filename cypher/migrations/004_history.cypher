// Finding the runs that used or omitted a fact or an entity. A term is the start of a name, so it
// fits an index. graphstore/nodes.py makes the terms of new facts in the same way.
CREATE INDEX pg_fact_id IF NOT EXISTS FOR (n:PgFact) ON (n.workspace, n.id);
CREATE INDEX pg_fact_subject IF NOT EXISTS FOR (n:PgFact) ON (n.workspace, n.subject_term);
CREATE INDEX pg_fact_object IF NOT EXISTS FOR (n:PgFact) ON (n.workspace, n.object_term);
CREATE INDEX pg_fact_subject_id IF NOT EXISTS FOR (n:PgFact) ON (n.workspace, n.subject_id_term);
CREATE INDEX pg_fact_object_id IF NOT EXISTS FOR (n:PgFact) ON (n.workspace, n.object_id_term);

CREATE CONSTRAINT pg_approval IF NOT EXISTS FOR (n:PgApproval) REQUIRE n.id IS UNIQUE;
CREATE INDEX pg_approval_listed IF NOT EXISTS FOR (n:PgApproval) ON (n.workspace, n.order);

// This runs again until it changes nothing.
MATCH (fact:PgFact) WHERE fact.subject_term IS NULL AND fact.sources IS NULL
WITH fact LIMIT 50000
WITH fact, [name IN [fact.subject, fact.object, fact.subject_id, fact.object_id] |
  left(toLower(replace(name, '_', ' ')), 100)] AS terms
SET fact.subject_term = terms[0], fact.object_term = terms[1],
  fact.subject_id_term = nullIf(terms[2], terms[0]),
  fact.object_id_term = nullIf(terms[3], terms[1]);
