// Whether a workspace can take a backup. Parameter: workspace.
// Result: in_use, and leftovers: the keys of the drafts of a restore that was stopped.
RETURN EXISTS { (graph:PgGraph {workspace: $workspace}) WHERE graph.latest > 0 } AS in_use,
  COLLECT {
    MATCH (:PgGraph {workspace: $workspace})-[:HAS_VERSION]->(draft:PgDraft {restoring: true})
    RETURN draft.key
  } AS leftovers
