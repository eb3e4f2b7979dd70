// The relationships of the nodes that nodes.cypher finds. Parameters: labels, ours.
// Result: link, and outgoing, which is false for one that only comes in from another node.
MATCH (start)-[link]->(end)
WHERE ($labels = [] OR any(label IN labels(start) + labels(end) WHERE label IN $labels))
  AND none(label IN labels(start) + labels(end) WHERE label =~ $ours)
RETURN {id: elementId(link), type: type(link), start: elementId(start), end: elementId(end),
  properties: properties(link)} AS link,
  $labels = [] OR any(label IN labels(start) WHERE label IN $labels) AS outgoing
