// Draws a graph as SVG, and lights up a part of it.

import { fill, h, svg } from "./dom.js";
import { layout, LINE, PAD, TRUNK } from "./layout.js";

const NARROWEST = 240;
const BEND = 8;
const MARGIN = 16;
// Enough to show the subject that stands over an edge.
const HEADROOM = 48;

/** A scrolling frame that redraws its graph to fit its width. */
export function drawing(signal) {
  const element = h("div", {
    id: "drawing",
    class: "drawing",
    tabindex: 0,
    role: "group",
    "aria-label": "Drawing of the graph",
  });
  let graph = null;
  let lit = new Set();
  let width = 0;

  function draw() {
    width = element.clientWidth;
    fill(element, graph && width > 0 && picture(graph, Math.max(width, NARROWEST)));
    light(lit);
  }

  /** Takes the ids of edges. A node lights up with its edges, or by its own id. */
  function light(ids) {
    lit = ids;
    for (const part of element.querySelectorAll("[data-ids]")) {
      part.classList.toggle(
        "lit",
        JSON.parse(part.dataset.ids).some((id) => ids.has(id)),
      );
    }
    // Edges of one subject share a trunk, and the lit ones must lie on top.
    element.querySelector(".trunks")?.append(...element.querySelectorAll(".trunk.lit"));
    const bands = [...element.querySelectorAll(".band.lit")];
    if (bands.length)
      bringIntoView(bands[0].getBoundingClientRect(), bands.at(-1).getBoundingClientRect());
  }

  function bringIntoView(first, last) {
    const frame = element.getBoundingClientRect();
    // The frame may itself be partly off the screen.
    const seen = [Math.max(frame.top, 0), Math.min(frame.bottom, window.innerHeight)];
    const [top, bottom] =
      seen[1] - seen[0] > last.bottom - first.top ? seen : [frame.top, frame.bottom];
    if (first.top < top || last.bottom + MARGIN > bottom) {
      element.scrollTop +=
        first.top - top - Math.max(HEADROOM, (bottom - top - (last.bottom - first.top)) / 2);
    }
  }

  // Drawing changes the frame's height, which must not happen inside the observer's own turn.
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => element.clientWidth !== width && draw()),
  );
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());

  function show(shown, ids = new Set()) {
    [graph, lit] = [shown, ids];
    draw();
  }
  return { element, show, light };
}

function picture(graph, width) {
  const { rows, height } = layout(graph, width);
  const edges = rows.filter((row) => row.parent);
  const description = `A graph of ${edges.length} edges. The same is listed with each sentence.`;
  return svg(
    "svg",
    { width, height, role: "img", "aria-label": description },
    svg(
      "g",
      { class: "bands" },
      edges.map((row) => band(row, width)),
    ),
    svg("g", { class: "trunks" }, edges.map(trunk)),
    rows.map((row) => [row.parent && edge(row), node(row)]),
  );
}

function marks(name, { edge }, ...others) {
  const kinds = [name, edge?.leftOut && "left-out", edge?.negated && "negated"];
  return {
    class: kinds.filter(Boolean).join(" "),
    "data-ids": JSON.stringify([edge?.id, ...others]),
  };
}

const arrowHeight = (box) => box.y + PAD.y + LINE / 2;

const band = ({ branch, parent, top, bottom }, width) =>
  svg("rect", {
    ...marks("band", branch),
    x: parent.x,
    y: top - 4,
    width: width - parent.x - 2,
    height: bottom - top + 8,
    rx: 6,
  });

function trunk({ branch, parent, label, box, beside }) {
  const [x, y] = [parent.x + TRUNK, arrowHeight(box)];
  const d = `M${x} ${parent.y + parent.height}V${y - BEND}q0 ${BEND} ${BEND} ${BEND}H${beside ? label.x - 5 : x + BEND}`;
  return svg("path", { ...marks("trunk", branch), d });
}

function edge({ branch, parent, label, box, beside }) {
  const y = arrowHeight(box);
  const start = beside ? label.x + label.text.lines[0].width + 6 : parent.x + TRUNK + BEND;
  const cross = beside ? box.x - 18 : box.x - 14;
  return svg(
    "g",
    marks("edge", branch),
    text(label.text, label.x, label.y),
    svg("path", { class: "shaft", d: `M${start} ${y}H${box.x - 6}` }),
    svg("path", { class: "head", d: `M${box.x - 1} ${y}l-7 -4v8z` }),
    branch.edge.negated &&
      svg("path", { class: "cross", d: `M${cross - 4} ${y - 5}l8 10m0 -10l-8 10` }),
  );
}

function node({ branch, box, parent }) {
  const leaving = branch.children.map((child) => child.edge.id);
  const name = ["node", !parent && "root", branch.again && "again"].filter(Boolean).join(" ");
  return svg(
    "g",
    marks(name, branch, ...(branch.again ? [] : [branch.node]), ...leaving),
    svg("rect", { x: box.x, y: box.y, width: box.width, height: box.height, rx: 8 }),
    text(box.text, box.x + PAD.x, box.y + PAD.y),
  );
}

const text = (block, x, top) =>
  block.lines.map((line) =>
    svg("text", { class: `as-${line.style}`, x, y: top + line.y }, line.text),
  );
