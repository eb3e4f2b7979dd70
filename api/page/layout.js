// Places a graph's trees in a given width. Each edge has a row to itself, so no labels can overlap.

import { forest } from "./forest.js";
import { wrap } from "./wrapping.js";

export const PAD = { x: 10, y: 5 };
export const TRUNK = 14;
export const LINE = 18;
const MARGIN = 8;
const STUB = 18;
const ARROW = 34;
const GAP = 10;
const INDENT = TRUNK + STUB + 8;
const NARROWEST_BOX = 130;
const ROOM_FOR_ONE_LINE = 400;

/** Gives {rows, height}. A row has a `box`, and unless it is a root, a `label` and a `parent` box. */
export function layout(graph, width) {
  const right = width - MARGIN;
  const deepest = Math.max(1, Math.floor((right - MARGIN - NARROWEST_BOX) / INDENT));
  const rows = [];
  let y = MARGIN;

  function boxFor(branch, x, top) {
    const note = branch.again ? [["note", "(has its own branch)"]] : [];
    const text = wrap(
      [["node", graph.nodes.get(branch.node).label], ...note],
      right - x - 2 * PAD.x,
    );
    return { x, y: top, width: text.width + 2 * PAD.x, height: text.height + 2 * PAD.y, text };
  }

  function placeChildren(parent, parentBox) {
    const x = parentBox.x + TRUNK + STUB;
    const room = right - x;
    const labelRoom = Math.min(room * 0.55, room - ARROW - NARROWEST_BOX);
    const sideLabels = parent.children.map((child) =>
      labelFor(child.edge, Math.max(labelRoom, 60)),
    );
    const column = x + Math.max(0, ...sideLabels.map((label) => label.width)) + ARROW;
    const short = sideLabels.every((label) => label.lines.length === 1 && label.width < 60);
    parent.children.forEach((child, at) => {
      const beside =
        (short || room >= ROOM_FOR_ONE_LINE) &&
        right - column >= NARROWEST_BOX + INDENT * levels(child);
      const text = beside ? sideLabels[at] : labelFor(child.edge, room);
      const label = { x, y: y + (beside ? PAD.y : 0), text };
      const box = beside
        ? boxFor(child, column, y)
        : boxFor(child, parentBox.x + INDENT, y + text.height + 4);
      const bottom = Math.max(label.y + text.height, box.y + box.height);
      rows.push({ branch: child, parent: parentBox, label, box, beside, top: y, bottom });
      y = bottom + GAP;
      placeChildren(child, box);
    });
  }

  for (const tree of forest(graph, deepest)) {
    const box = boxFor(tree, MARGIN, y);
    rows.push({ branch: tree, box });
    y += box.height + GAP;
    placeChildren(tree, box);
    y += GAP;
  }
  return { rows, height: y };
}

const levels = (branch) => Math.max(0, ...branch.children.map((child) => 1 + levels(child)));

const labelFor = (edge, room) =>
  wrap(
    [
      [edge.negated ? "denial" : "relation", edge.label],
      ...edge.notes.map((note) => ["note", note]),
    ],
    room,
  );
