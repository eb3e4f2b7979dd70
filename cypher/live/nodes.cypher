// The user's nodes that have one of the labels, or all of them. Parameters: labels, ours (a pattern
// for our own labels). Result: node, as a plain map, since the driver keeps every Node it is sent.
MATCH (node)
WHERE ($labels = [] OR any(label IN labels(node) WHERE label IN $labels))
  AND none(label IN labels(node) WHERE label =~ $ours)
RETURN {id: elementId(node), labels: labels(node), properties: properties(node)} AS node
