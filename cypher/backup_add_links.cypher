// Adds a backup's relationships. Each type is spelt out, as the labels of backup_add_nodes are.
// Parameters: workspace, links ([type, element id, element id, properties]). Result: added.
UNWIND $links AS row
MATCH (a) WHERE elementId(a) = row[1] AND a.workspace = $workspace
MATCH (b) WHERE elementId(b) = row[2] AND b.workspace = $workspace
FOREACH (p IN CASE row[0] WHEN 'FACT' THEN [row[3]] END | CREATE (a)-[r:FACT]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'NAMES' THEN [row[3]] END | CREATE (a)-[r:NAMES]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'OF' THEN [row[3]] END | CREATE (a)-[r:OF]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'HAS_STEP' THEN [row[3]] END | CREATE (a)-[r:HAS_STEP]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'HAS_SNAPSHOT' THEN [row[3]] END |
  CREATE (a)-[r:HAS_SNAPSHOT]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'CHOSE' THEN [row[3]] END | CREATE (a)-[r:CHOSE]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'OMITTED' THEN [row[3]] END | CREATE (a)-[r:OMITTED]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'PARENT' THEN [row[3]] END | CREATE (a)-[r:PARENT]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'HOLDS' THEN [row[3]] END | CREATE (a)-[r:HOLDS]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'DROPPED' THEN [row[3]] END | CREATE (a)-[r:DROPPED]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'PROTECTED' THEN [row[3]] END | CREATE (a)-[r:PROTECTED]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'SAYS' THEN [row[3]] END | CREATE (a)-[r:SAYS]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'STATES' THEN [row[3]] END | CREATE (a)-[r:STATES]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'DERIVED_FROM' THEN [row[3]] END |
  CREATE (a)-[r:DERIVED_FROM]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'HAS_APPROVAL' THEN [row[3]] END |
  CREATE (a)-[r:HAS_APPROVAL]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'CONTAINS' THEN [row[3]] END | CREATE (a)-[r:CONTAINS]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'MADE_FROM' THEN [row[3]] END | CREATE (a)-[r:MADE_FROM]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'PARSED_AS' THEN [row[3]] END | CREATE (a)-[r:PARSED_AS]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'ROOTED_AT' THEN [row[3]] END | CREATE (a)-[r:ROOTED_AT]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'HAS_NODE' THEN [row[3]] END | CREATE (a)-[r:HAS_NODE]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'TOP' THEN [row[3]] END | CREATE (a)-[r:TOP]->(b) SET r = p)
FOREACH (p IN CASE row[0] WHEN 'ROLE' THEN [row[3]] END | CREATE (a)-[r:ROLE]->(b) SET r = p)
RETURN count(*) AS added
