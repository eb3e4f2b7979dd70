// What an import should erase as it ends: its own draft, unless that was published, and the drafts
// of any graph that are over a day old. Parameters: workspace, version_key. Result: key.
WITH $version_key AS key
WHERE NOT EXISTS { (own:PgVersion {key: key}) WHERE NOT own:PgDraft }
RETURN key
UNION
MATCH (draft:PgDraft {workspace: $workspace})
WHERE draft.created < datetime() - duration('P1D')
RETURN draft.key AS key
