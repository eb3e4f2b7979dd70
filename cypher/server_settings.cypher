// Reads settings as the running server sees them, to confirm that it took its configuration.
// Parameters: $names, a list of setting names.
// Result: one row for each known name, with name and value (a string).
SHOW SETTINGS YIELD name, value
WHERE name IN $names
RETURN name, value
