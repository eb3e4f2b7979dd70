// Unfolds a graph into trees whose edges all point from subject to object.
// A node's edges are drawn once. Where it is met again, a leaf stands for it.

/** Gives branches of {node, edge, children, depth, again}. Past `deepest`, a new tree carries on. */
export function forest(graph, deepest) {
  const leaving = Map.groupBy(graph.edges, (edge) => edge.from);
  const roots = graph.top ? [graph.top, ...leaving.keys()] : byImportance(graph, leaving);
  const unfolded = new Set();
  const trees = [];
  while (roots.length) {
    const node = roots.shift();
    if (unfolded.has(node)) continue;
    unfolded.add(node);
    const tree = { node, children: [], depth: 0 };
    const queue = [tree];
    const carriedOn = [];
    for (const parent of queue) {
      for (const edge of leaving.get(parent.node) ?? []) {
        const child = { node: edge.to, edge, children: [], depth: parent.depth + 1 };
        parent.children.push(child);
        if (!leaving.has(edge.to)) continue;
        child.again = unfolded.has(edge.to) || child.depth >= deepest;
        if (child.again) {
          carriedOn.push(edge.to);
        } else {
          unfolded.add(edge.to);
          queue.push(child);
        }
      }
    }
    roots.unshift(...carriedOn);
    trees.push(tree);
  }
  return trees;
}

/** The best connected subject leads. Then come those that nothing points to, in the text's order. */
function byImportance(graph, leaving) {
  const arriving = Map.groupBy(graph.edges, (edge) => edge.to);
  const subjects = [...leaving.keys()];
  const degree = (node) => leaving.get(node).length + (arriving.get(node)?.length ?? 0);
  const hub = subjects.toSorted((a, b) => degree(b) - degree(a)).slice(0, 1);
  return [...hub, ...subjects.filter((node) => !arriving.has(node)), ...subjects];
}
