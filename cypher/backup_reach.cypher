// Some nodes, with the relationships that leave them. All of a run can be reached from it so.
// Parameters: workspace, ids (element ids). Result: node, links ([type, element id, properties]).
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id AND node.workspace = $workspace
RETURN node,
  [(node)-[link]->(target:PgData) | [type(link), elementId(target), properties(link)]] AS links
