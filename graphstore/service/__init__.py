"""What the HTTP service keeps in Neo4j: keys, jobs and the audit trail."""
