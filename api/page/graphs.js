// Turns facts and AMR into what the drawing takes: {top, nodes: Map, edges}.

import { qualifiers, relation } from "./facts.js";

export function factGraph(stated, omitted) {
  const nodes = new Map();
  const edges = new Map();
  const node = (label, id = label) => {
    // One entity may go by several labels, and each fact is drawn with its own.
    const key = JSON.stringify([id, label]);
    nodes.set(key, { label });
    return key;
  };
  const add = (fact, leftOut) =>
    edges.set(fact.id, {
      id: fact.id,
      from: node(fact.subject, fact.subject_id),
      to: node(fact.object, fact.object_id),
      label: relation(fact),
      notes: [...qualifiers(fact), ...(leftOut ? [`Left out: ${fact.reason}`] : [])],
      negated: fact.negated,
      leftOut,
    });
  for (const fact of stated) add(fact, false);
  for (const fact of omitted) add(fact, true);
  return { nodes, edges: [...edges.values()] };
}

export function amrGraph(amr) {
  const nodes = new Map(amr.nodes.map((node) => [node.id, { label: node.label }]));
  // A variable shows which node is meant, where several edges share one.
  for (const [id, arriving] of Map.groupBy(amr.edges, (edge) => edge.to)) {
    if (arriving.length > (id === amr.top ? 0 : 1)) nodes.get(id).label += ` (${id})`;
  }
  const edges = amr.edges.map((edge, at) => {
    const negated = edge.role === ":polarity" && nodes.get(edge.to).label === "-";
    if (negated) nodes.set(edge.to, { label: "− (not)" });
    return { id: `edge ${at}`, from: edge.from, to: edge.to, label: edge.role, notes: [], negated };
  });
  const lit = [
    ...edges.filter((_, at) => amr.edges[at].lit),
    ...amr.nodes.filter((node) => node.lit),
  ];
  return { top: amr.top, nodes, edges, lit: new Set(lit.map((item) => item.id)) };
}
