// The labels in use. Result: label.
CALL db.labels() YIELD label
RETURN label
