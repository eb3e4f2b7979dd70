// Those of the given nodes that have a relationship with one node. Parameters: id, others.
// Result: node.
MATCH (centre)--(node) WHERE elementId(centre) = $id AND elementId(node) IN $others
WITH DISTINCT node
RETURN {id: elementId(node), labels: labels(node), properties: properties(node)} AS node
