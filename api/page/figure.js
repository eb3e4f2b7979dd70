// The panel with the drawing: a snapshot's facts, or the AMR graph behind a split sentence.

import { fill, h } from "./dom.js";
import { drawing } from "./drawing.js";
import { amrGraph, factGraph } from "./graphs.js";
import { choice } from "./widgets.js";
import { count } from "./words.js";

const MOST_OMITTED = 300;
const AMR_KEY =
  "The source sentence's meaning (AMR). Heavy lines made the selected sentence. :ARG0 is mostly who acts, and :ARG1 what is acted on.";

export function figure(view) {
  const frame = drawing(view.signal);
  const caption = h("p", { class: "hint" });
  const withOmitted = h("input", { type: "checkbox", checked: true, onchange: redraw });
  const toggle = choice(withOmitted, "Draw what is left out");
  let drawn = null;

  function redraw() {
    drawn = null;
    update();
  }

  function showFacts({ snapshot, selected }) {
    const lit = new Set(snapshot.sentences[selected - 1]?.facts.map((fact) => fact.id));
    if (drawn === snapshot) return frame.light(lit);
    drawn = snapshot;
    const omitted = withOmitted.checked ? snapshot.omitted : [];
    const graph = factGraph(
      snapshot.sentences.flatMap((sentence) => sentence.facts),
      omitted.slice(0, MOST_OMITTED),
    );
    fill(
      caption,
      "Heavy lines are the selected facts.",
      graph.edges.some((edge) => edge.negated) && " A cross marks a denial.",
      omitted.length > 0 && " Dashed facts are left out.",
      omitted.length > MOST_OMITTED &&
        ` Only ${MOST_OMITTED} of those ${count(omitted.length, "fact")} are drawn; the list has them all.`,
    );
    frame.show(graph, lit);
  }

  async function showAmr({ snapshot, selected }) {
    const trace = selected && (await view.trace(selected).catch(() => null));
    if (snapshot !== view.snapshot || selected !== view.selected) return;
    const graph = trace?.amr && amrGraph(trace.amr);
    frame.element.hidden = !graph;
    fill(
      caption,
      graph
        ? AMR_KEY
        : selected
          ? "There is no graph to show for this sentence."
          : "Select a sentence to see the graph of its meaning.",
    );
    frame.show(graph, graph?.lit);
  }

  function update() {
    toggle.hidden = !view.snapshot.omitted?.length;
    (view.snapshot.kind === "split" ? showAmr : showFacts)(view);
  }

  const element = h(
    "section",
    { id: "graph", class: "panel figure", "aria-labelledby": "graph-heading" },
    h("div", { class: "spread" }, h("h2", { id: "graph-heading" }, "Graph"), toggle),
    caption,
    frame.element,
  );
  return { element, update };
}
