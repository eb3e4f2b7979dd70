// The facts that the text leaves out, by reason.

import { h } from "./dom.js";
import { factView, place } from "./facts.js";
import { reviewControls } from "./review.js";
import { growingList, panel } from "./widgets.js";
import { capital, count } from "./words.js";

const AT_FIRST = 8;

export function omissions(view) {
  const { omitted } = view.snapshot;
  if (!omitted) return null;
  const row = (fact) =>
    h(
      "li",
      { id: `omitted-${fact.id}`, tabindex: -1 },
      factView(fact),
      h("p", { class: "source" }, place(fact)),
      reviewControls(view, fact, ["restore"]),
    );
  const groups = [...Map.groupBy(omitted, (fact) => fact.reason)].map(([reason, facts]) => [
    h("h3", {}, capital(reason), " ", h("span", { class: "hint" }, count(facts.length, "fact"))),
    growingList(facts, row, h("ul", { class: "facts left-out" }), AT_FIRST),
  ]);
  return panel(
    "omitted",
    "Left out",
    groups.length ? groups : h("p", {}, "Nothing. The text states every selected fact."),
  );
}
