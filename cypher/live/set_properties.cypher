// Sets properties of one of the user's nodes. Parameters: id, properties.
MATCH (node) WHERE elementId(node) = $id
SET node += $properties
