// What tells this database from any other, at whatever address. Result: id.
CALL db.info() YIELD id
RETURN id
