// Nodes by their element ids. Parameters: ids. Result: node.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
RETURN {id: id, labels: labels(node), properties: properties(node)} AS node
