// Which of these ids a run has, in any workspace. Parameter: ids. Result: id.
UNWIND $ids AS id
MATCH (:PgRun {id: id})
RETURN id
