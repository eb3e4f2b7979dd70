// Words a fact, with all that limits it. A fact shown without its "not" is a wrong fact.

import { h } from "./dom.js";

const MODALS = { must: "must", shall: "must", may: "may", can: "may", might: "may", could: "may", should: "should" };
const MODAL = Object.keys(MODALS).join("|");
const OPENING_MODAL = new RegExp(`^(${MODAL})(?=[ _]|not\\b|n['’]?t\\b|$)`, "i");
// Only an opening denial counts: in "treats people not in hospital" the fact's own is still unsaid.
const OPENING_DENIAL = new RegExp(
  `^(?:(?:${MODAL}|do|does|is|are|was|were|has|have|had|will|need)(?:[ _]?not|[ _]never|n['’]t)|not|never|can['’]t)(?:[ _]|$)`,
  "i",
);

/** A merge joins its parts with a separator that is not meant for people. */
const joined = (text) => text.replaceAll(" |sep| ", "; ");

/** The predicate, with any negation or modality that its own words lack in capitals. */
export function relation(fact) {
  const words = joined(fact.predicate);
  const modal = words.match(OPENING_MODAL)?.[1];
  const not = fact.negated && !OPENING_DENIAL.test(words) ? "NOT " : "";
  if (modal && MODALS[modal.toLowerCase()] === fact.modality) {
    return not ? `${modal} ${not}${words.slice(modal.length + 1)}`.trim() : words;
  }
  return `${fact.modality ? `${fact.modality.toUpperCase()} ` : ""}${not}${words}`;
}

export const qualifiers = (fact) =>
  Object.entries(fact.qualifiers ?? {}).map(([name, value]) => `${name}: ${value}`);

export const factText = (fact) => `${joined(fact.subject)} ${relation(fact)} ${joined(fact.object)}`;

export function factView(fact) {
  const explanations = Object.entries(fact.explanations ?? {}).map(([term, plain]) => `“${term}” means ${plain}`);
  return h("div", { class: "fact" },
    h("bdi", {}, joined(fact.subject)), " ",
    h("bdi", { class: fact.negated ? "relation negated" : "relation" }, relation(fact)), " ",
    h("bdi", {}, joined(fact.object)),
    [...qualifiers(fact), ...explanations].map((text) => h("div", { class: "qualifier" }, text)));
}

export const place = (fact) => fact.place && h("bdi", { class: "place" }, fact.place);
