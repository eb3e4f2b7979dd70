// Lists approvals, and says which went stale when their graph changed.

import { changeList } from "./difference.js";
import { h } from "./dom.js";
import { factView } from "./facts.js";
import { address, growingList, notice, pagedList, panel, title } from "./widgets.js";
import { count, moment, opening } from "./words.js";

export function approvalNotice(approval) {
  const who = `By ${approval.key}, ${moment(approval.approved)}.`;
  if (!approval.stale) return notice("good", "Approved.", who);
  return notice(
    "warning",
    "Stale approval.",
    `${who} Its facts have changed between version ${approval.version} and version ${approval.latest}.`,
    approval.changes && whatChanged(approval.changes),
    " ",
    h("a", { href: address("runs", "", { graph: approval.graph }) }, "See this graph's runs"),
  );
}

function whatChanged({ added, removed, altered, counts }) {
  const total = counts.added + counts.removed + counts.altered;
  const listed = added.length + removed.length + altered.length;
  return [
    growingList(
      altered,
      ({ before, after }) =>
        h(
          "li",
          {},
          changeList([before], "removed", "Was", factView),
          changeList([after], "added", "Now", factView),
        ),
      h("ul", { class: "altered" }),
      6,
    ),
    changeList(removed, "removed", "Out", factView),
    changeList(added, "added", "In", factView),
    listed < total && h("p", {}, `These are ${listed} of ${count(total, "change")}.`),
  ];
}

const card = (approval) =>
  h(
    "li",
    { class: "card" },
    h("a", { href: address("snapshot", approval.snapshot) }, approval.graph),
    approval.about && h("p", { class: "hint" }, approval.about),
    h("p", {}, opening(approval.text)),
    approvalNotice(approval),
  );

export async function approvalsView({ signal }) {
  const [stale, current] = await Promise.all([
    pagedList("approvals", { stale: true }, card, "No approval is stale.", signal),
    pagedList("approvals", { stale: false }, card, "No approval is current.", signal),
  ]);
  return h(
    "div",
    { class: "narrow" },
    title("Approvals"),
    panel("stale", "Stale", stale),
    panel("current", "Current", current),
  );
}
