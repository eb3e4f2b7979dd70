// Adds a backup's audit entries, each once. One whose id another workspace has takes its spare.
// Parameters: workspace, entries ({properties, times, spare}).
UNWIND $entries AS row
OPTIONAL MATCH (other:PgAudit {id: row.properties.id}) WHERE other.workspace <> $workspace
WITH row, row.properties AS properties,
  CASE WHEN other IS NULL THEN row.properties.id ELSE row.spare END AS id
MERGE (entry:PgAudit {id: id, workspace: $workspace})
SET entry += properties {.*, id: id, workspace: $workspace, time: datetime(row.times.time)}
